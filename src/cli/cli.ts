// Parses the arguments. Command modules are loaded lazily to keep start-up fast.
import { Command, InvalidArgumentError, Option } from 'commander';
import { version, type Resolve } from '../language/index.js';
import { reportError } from './errors.js';
import { writeStdout } from './terminal.js';

const examplesHelp = `
Examples:
  wcalc -e "10 x A2 BS3+ S4 AP-1 D1 vs 5 x T4 Sv3+ W2"
  wcalc -e "10 x A2 BS3+ S{4..8} AP-1 D1 vs T{3..10} Sv3+" --csv
  wcalc rules 40k sustained`;

function createIntegerParser(max: number): (text: string) => number {
  return text => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected an integer from 1 to the limit of ${max}.`);
  };
}

function createEvalOption(): Option {
  return new Option('-e, --eval <script>', 'the script itself; each further -e is another line').argParser(
    (line, previousLines: string | undefined) => (previousLines === undefined ? line : `${previousLines}\n${line}`),
  );
}

function createForceOption(): Option {
  return new Option('--force', 'overwrite the output file even if wcalc did not write it, or it was edited');
}

function createWatchOption(): Option {
  return new Option('--watch', 'repeat whenever an input or one of its imports changes');
}

/** Runs `runCommand` once, or with `watch` after each change to one of `inputPaths` or their imports. */
async function runOrWatch(
  watch: boolean | undefined,
  inputPaths: readonly (string | undefined)[],
  runCommand: (resolve?: Resolve) => Promise<void>,
): Promise<void> {
  if (!watch) return runCommand();
  return (await import('./commands/watch.js')).runWatchLoop(
    inputPaths.filter(path => path !== undefined),
    runCommand,
  );
}

let helpOutput = '';

const program = new Command('wcalc')
  .description('Exact odds for tabletop combat. Runs a script, or without one opens a prompt.')
  .version(version)
  .exitOverride()
  .configureOutput({ writeOut: text => (helpOutput += text), outputError: () => {} })
  .enablePositionalOptions()
  .helpCommand(true)
  .addHelpText('after', examplesHelp)
  .argument('[file]', 'a .wcalc script, or - for standard input')
  .addOption(createEvalOption())
  .addOption(new Option('--json', 'print every value as JSON').conflicts('csv'))
  .option('--csv', 'print a row for each result as CSV')
  .option('--threads <count>', 'threads for sampled results (by default, one for each core)', createIntegerParser(256))
  .addOption(createWatchOption())
  .action((file, options) =>
    runOrWatch(options.watch, [file], async resolve =>
      (await import('./commands/run.js')).runScriptCommand(file, options, resolve),
    ),
  );

program
  .command('check')
  .description('report all that is wrong with scripts, and compute nothing')
  .argument('[files...]', 'scripts, or - for standard input')
  .addOption(createEvalOption())
  .option('--json', 'print the diagnostics as JSON')
  .action(async (files, options) => (await import('./commands/check.js')).runCheckCommand(files, options));

program
  .command('fmt')
  .description('format scripts in place')
  .argument('[files...]', 'scripts, or - to format standard input to standard output')
  .option('--check', 'write nothing, and fail if a script is not formatted')
  .action(async (files, options) => (await import('./commands/fmt.js')).runFormatCommand(files, options));

program
  .command('rules')
  .description('list the words of a game, or explain one')
  .argument('[ruleset]', 'a game, as typed after `ruleset`')
  .argument('[word...]', 'a word or step to explain')
  .action(async (ruleset, words) => (await import('./commands/rules.js')).runRulesCommand(ruleset, words));

program
  .command('import')
  .description('print a roster, an army list, a bestiary or a table of profiles as `let` statements')
  .argument('<file>', 'a .rosz, .ros, .json, .txt, .csv or .xlsx, or an installed faction such as 40k11/necrons')
  .option('-o, --output <script>', 'write to a .wcalc file instead')
  .addOption(createForceOption())
  .action(async (file, options) => (await import('./commands/import.js')).runImportCommand(file, options));

const data = program.command('data').description('install and manage BSData\'s catalogues, for `import "40k11/necrons"`');
const loadDataCommands = (): Promise<typeof import('./commands/data.js')> => import('./commands/data.js');
const gameDescription = '40k11, 40k (10th edition) or killteam';

data
  .command('add')
  .description('download and install the catalogues of a game')
  .argument('<game>', gameDescription)
  .option('--from <source>', "a directory, a zip archive or its URL (by default, BSData's public archive)")
  .action(async (game, options) => (await loadDataCommands()).runDataAddCommand(game, options));

data
  .command('list')
  .description('list the installed games, or the factions of one')
  .argument('[game]', gameDescription)
  .action(async game => (await loadDataCommands()).runDataListCommand(game));

data
  .command('update')
  .description('install one game, or all installed games, again from the same source')
  .argument('[game]', gameDescription)
  .option('--from <source>', 'another directory, zip archive or URL')
  .action(async (game, options) => (await loadDataCommands()).runDataUpdateCommand(game, options));

data
  .command('remove')
  .description('delete the installed data of a game')
  .argument('<game>', gameDescription)
  .action(async game => (await loadDataCommands()).runDataRemoveCommand(game));

program
  .command('units')
  .description('search the installed data, and print the names to import and to use')
  .argument('[words...]', 'a faction such as necrons or 40k11/necrons, words of a name, or both')
  .action(async terms => (await import('./commands/units.js')).runUnitsCommand(terms));

program
  .command('report')
  .description('write a page to share, for a script or for two armies, or one chart as a picture')
  .argument('<file>', 'a script, or your roster or army list')
  .argument('[opponent]', "your opponent's roster or army list")
  .option('-o, --output <file>', ".html, .md, .ipynb, .svg or .png (by default, the script's name with .html)")
  .option('--static', 'leave the engine out, so that the page is small and cannot be edited')
  .option('--chart <number>', 'which chart an .svg or .png holds')
  .addOption(createForceOption())
  .addOption(createWatchOption())
  .action((file, opponent, options) =>
    runOrWatch(options.watch, [file, opponent], async resolve =>
      (await import('./commands/report.js')).runReportCommand(file, opponent, options, resolve),
    ),
  );

program
  .command('verify')
  .description('recompute a report, and fail if a value differs')
  .argument('<report>', 'an .html report')
  .action(async file => (await import('./commands/verify.js')).runVerifyCommand(file));

program
  .command('play')
  .description('open the playground in a browser')
  .option('-o, --output <file>', 'keep the page in this .html file')
  .option('--no-open', 'only write the page')
  .addOption(createForceOption())
  .action(async options => (await import('./commands/play.js')).runPlayCommand(options));

program
  .command('lsp')
  .description('start the language server for an editor, on standard input and output')
  // Clients append these options. vscode-languageserver reads the process id from the arguments.
  .addOption(new Option('--stdio').hideHelp())
  .addOption(new Option('--clientProcessId <id>').hideHelp())
  .action(async () => (await import('../lsp/server.js')).startServer());

const kernelCommand = program.command('kernel').description('set up Jupyter');

kernelCommand
  .command('install')
  .description('register the Jupyter kernels')
  .option('--prefix <dir>', 'register under DIR/share/jupyter, not for this user')
  .action(async options => (await import('./commands/kernel.js')).runKernelCommand('install', options));

kernelCommand
  .command('start', { hidden: true })
  .argument('<connection>', "Jupyter's connection file")
  // `jupyter run` appends extra arguments.
  .allowExcessArguments()
  .allowUnknownOption()
  .action(async connection => (await import('./commands/kernel.js')).runKernelCommand('start', { connection }));

// Commander signals `--help` and `--version` by throwing with exit code 0. Printing their output can also fail.
program
  .parseAsync()
  .catch(error => (error.exitCode === 0 ? writeStdout(helpOutput) : Promise.reject(error)))
  .catch(error => (process.exitCode = reportError(error)));
