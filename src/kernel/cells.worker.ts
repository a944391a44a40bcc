// The worker that owns the interpreter and runs all tasks, so that the kernel's main thread stays responsive.
import { deserialize, serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { formatDiagnostic, WcalcError } from '../base/diagnostic.js';
import { createFileResolver } from '../host/files.js';
import { runSampleJobs } from '../host/thread-pool.js';
import type { ImportedFile } from '../import/outline.js';
import { Interpreter } from '../language/index.js';
import { createOutputs } from '../notebook/outputs.js';
import { createIsCompleteReply, createCompletionReply, getRequestedHelp, createInspectionReply } from './editor-requests.js';
import type { CellInput, ExecutionResult, WorkerData, WorkerTasks } from './evaluator.js';

const { snapshot, progress } = workerData as WorkerData;
const warnings: string[] = [];
const imports: ImportedFile[] = [];
const interpreter = new Interpreter({
  resolve: createFileResolver(
    warning => warnings.push(warning),
    file => imports.push(file),
  ),
  snapshot: snapshot && deserialize(snapshot),
});

const createAnsiColorizer = (colorCode: number) => (text: string) => `\x1b[${colorCode}m${text}\x1b[0m`;
const palette = { error: createAnsiColorizer(31), frame: createAnsiColorizer(34) };

function onProgress(done: number, total: number): void {
  progress[0] = done;
  progress[1] = total;
}

async function execute({ code, name, silent }: CellInput): Promise<ExecutionResult> {
  const helpPage = getRequestedHelp(code, interpreter);
  if (helpPage) return { outputs: [], helpPage };
  warnings.length = imports.length = 0;
  const previousSnapshot = interpreter.snapshot;
  try {
    const plan = interpreter.plan(code, { file: name });
    const samples = await runSampleJobs(plan.jobs, { onProgress });
    const blocks = plan.run({ onProgress, samples });
    const currentSnapshot = interpreter.snapshot;
    const hasChanged =
      currentSnapshot.ruleset !== previousSnapshot.ruleset || currentSnapshot.names.length !== previousSnapshot.names.length;
    return {
      outputs: silent ? [] : createOutputs(blocks, imports),
      warnings,
      snapshot: hasChanged ? serialize(currentSnapshot) : undefined,
    };
  } catch (error) {
    // Any other error terminates this worker; its replacement starts from the last valid snapshot.
    if (!(error instanceof WcalcError)) throw error;
    const traceback = error.diagnostics.map(diagnostic => formatDiagnostic(diagnostic, palette)).join('\n\n');
    return {
      outputs: [],
      failure: { ename: error.name, evalue: error.diagnostics[0].message, traceback: traceback.split('\n') },
    };
  }
}

const tasks: WorkerTasks = {
  execute,
  complete: cursor => createCompletionReply(cursor, interpreter),
  inspect: cursor => createInspectionReply(cursor, interpreter),
  is_complete: ({ code }) => createIsCompleteReply(code),
};

// Load and JIT-compile the chart code before the first cell is run.
createOutputs(new Interpreter().run('roll 2d6'));

parentPort!.on('message', async ({ task, input }: { task: keyof WorkerTasks; input: never }) =>
  parentPort!.postMessage(await tasks[task](input)),
);
