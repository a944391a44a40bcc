import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { executeNotebook } from '../../scripts/execute-notebook.js';
import { registerKernels } from '../../scripts/jupyter.js';
import { describeWithJupyter } from '../support/jupyter.js';

it("publishes declarations that tslab's TypeScript reads, and that need no other package", () => {
  const ts = createRequire(resolve('node_modules/tslab/package.json'))('@tslab/typescript-for-tslab');
  const program = ts.createProgram(['dist/types/src/index.d.ts'], {
    strict: true,
    target: ts.ScriptTarget.ES2020,
    types: [],
    moduleResolution: ts.ModuleResolutionKind.Node10,
  });
  expect(ts.version).toMatch(/^5\.0/);
  expect(ts.getPreEmitDiagnostics(program).map(({ file, messageText }) => [file?.fileName, messageText])).toEqual([]);
  expect(program.getSourceFiles().filter(file => program.isSourceFileFromExternalLibrary(file))).toHaveLength(0);
});

it('does not load vega for data or text', () => {
  const script = `
    const loaded = () => Object.values(require.cache).some(({ filename }) => fs.readFileSync(filename, 'utf8').includes('SVGStringRenderer'));
    const odds = require('./dist/index.cjs').wcalc\`roll 2d6\`;
    console.log(odds.result.metrics.total.max, String(odds).includes('2d6'), loaded());
    require('./dist/svg.js');
    console.log(loaded());`;
  expect(execFileSync(process.execPath, ['-e', script], { encoding: 'utf8', env: { NO_COLOR: '1' } })).toBe(
    '12 true false\ntrue\n',
  );
});

describeWithJupyter('in tslab', ['nbconvert', 'nbclient'], jupyter => {
  it('shows results under their own cell, checks types, and reports a bad script without a stack trace', async () => {
    const { env, remove } = registerKernels();
    // Inside the checkout, so that `wcalc` resolves.
    const directory = mkdtempSync(join('test', 'notebook', 'scratch '));
    onTestFinished(() => [remove(), rmSync(directory, { recursive: true })]);
    const cells = [
      "import { showChart, wcalc } from 'wcalc'; const odds = wcalc`roll 2d6`;",
      'odds',
      'for (const sides of [4, 6]) wcalc`roll 1d${sides}`.show();',
      'for (let i = 0; i < 700; i++) wcalc`title ${String(i)}`.show();',
      "showChart({ ...odds.charts[0], title: 'Changed' });",
      'console.log([odds]); wcalc`A2 zzz vs T4`',
      'const mean: string = odds.result.metrics.total.mean;',
    ].map((source, i) => ({
      cell_type: 'code',
      id: `c${i}`,
      metadata: { tags: ['raises-exception'] },
      source,
      outputs: [],
      execution_count: null,
    }));
    // tslab drops a cell sent within 200 ms of an error, so a failing cell must be the last in its notebook.
    const executeCells = async selectedCells => {
      const metadata = { kernelspec: { name: 'tslab', display_name: 'TypeScript' } };
      writeFileSync(
        join(directory, 'it.ipynb'),
        JSON.stringify({ cells: selectedCells, metadata, nbformat: 4, nbformat_minor: 5 }),
      );
      return JSON.parse(await executeNotebook(join(directory, 'it.ipynb'), jupyter, env)).cells.map(({ outputs }) => outputs);
    };
    const getMimeTypes = outputs => outputs.flatMap(({ data }) => (data ? Object.keys(data).sort().join(' ') : []));
    const getStreamText = outputs => outputs.flatMap(({ text }) => text ?? []).join('');
    const expectedMimeTypes = ['text/html text/plain', 'application/vnd.vegalite.v5+json image/svg+xml text/plain'];

    const outputs = await executeCells(cells.slice(0, 6));
    expect(outputs.map(getMimeTypes)).toEqual([
      [],
      expectedMimeTypes,
      [...expectedMimeTypes, ...expectedMimeTypes],
      [...Array(400).fill(expectedMimeTypes[0]), 'text/plain'],
      [expectedMimeTypes[1]],
      [],
    ]);
    expect(String(outputs[3].at(-1).data['text/plain'])).toContain('limit of 400');
    expect(String(outputs[4][0].data['image/svg+xml'])).toContain('>Changed<');
    expect(getStreamText(outputs[5])).toContain('1 | A2 zzz vs T4\n  |    ^^^');
    expect(getStreamText(outputs[5])).not.toMatch(/^\s+at /m);
    expect(getStreamText((await executeCells([cells[0], cells[6]]))[1])).toContain(
      "Type 'number' is not assignable to type 'string'",
    );
  }, 180_000);
});
