// `npm run bench [-- SUITE…]` runs the named entries of `suites`, or all of them by default.
import { join } from 'node:path';
import { measureReport, measureKernel, measureLibrary, measurePage, measureCli, temporaryDirectory } from './interfaces.js';
import { checkLimits } from './limits.js';
import { compareWithPeer } from './peer.js';
import { printHeader, printRow, measureProcessMs } from './timing.js';
import { headlineScript, workloads } from './workloads.js';

function benchmarkLibrary(): void {
  printHeader(['Work', 'Library, ms']);
  for (const { name, source } of workloads) printRow([name, measureLibrary(source)]);
}

async function benchmarkInterfaces(): Promise<void> {
  const sources = workloads.map(({ source }) => source);
  const [native, tslab, page] = [measureKernel('wcalc', sources), measureKernel('tslab', sources), await measurePage(sources)];
  printHeader(['Work, in ms', 'Library', 'Shell', 'Report', 'wcalc kernel', 'tslab', 'Page']);
  printRow(['Starting', undefined, undefined, undefined, native[0], tslab[0], page[0]]);
  workloads.forEach(({ name, source }, i) =>
    printRow([name, measureLibrary(source), measureCli(source), measureReport(source), native[i + 1], tslab[i + 1], page[i + 1]]),
  );
}

function benchmarkCommands(): void {
  const [armies, report] = ['examples/army-against-army.wcalc', join(temporaryDirectory, 'armies.html')];
  const sweep = workloads.find(({ name }) => name.includes('100,000'))!.source;
  const measureCommand = (runs: number, ...args: string[]): number | undefined =>
    measureProcessMs(['dist/cli.js', ...args], runs);
  printHeader(['Command', 'ms']);
  printRow(['`node -e 0`', measureProcessMs(['-e', '0'], 21)]);
  printRow(['the headline', measureCommand(21, '-e', headlineScript)]);
  printRow(['import a roster of 2,000 points', measureCommand(5, 'import', 'examples/armies/lantern.ros')]);
  printRow(['army against army', measureCommand(5, armies)]);
  printRow(['its report', measureCommand(3, 'report', armies, '-o', report)]);
  printRow(['verifying that', measureCommand(3, 'verify', report)]);
  const rosters = ['examples/armies/lantern.ros', 'examples/armies/mire.json'];
  printRow([
    'the report of two rosters',
    measureCommand(3, 'report', ...rosters, '-o', join(temporaryDirectory, 'rosters.html')),
  ]);
  printRow(['the sweep of 100,000 as CSV', measureCommand(1, '-e', sweep, '--csv')]);
  printRow(['the same as JSON', measureCommand(1, '-e', sweep, '--json')]);
}

const suites: Record<string, () => unknown> = {
  library: benchmarkLibrary,
  interfaces: benchmarkInterfaces,
  commands: benchmarkCommands,
  peer: compareWithPeer,
  limits: checkLimits,
};
const requestedSuites = process.argv.slice(2);
const unknownSuite = requestedSuites.find(name => !(name in suites));
if (unknownSuite) throw new Error(`Unknown suite "${unknownSuite}". The suites are ${Object.keys(suites).join(', ')}.`);
// The default skips `library`, because `interfaces` includes its column.
for (const name of requestedSuites.length > 0 ? requestedSuites : Object.keys(suites).slice(1)) await suites[name]();
