// The worker thread of the language server. Every task that binds, imports or solves runs here.
import { parentPort } from 'node:worker_threads';
import { checkDocument, listCodeActions } from './diagnostics.js';
import { planHints, solveHint } from './hints.js';
import { findDefinition, getHoverContent, listCompletions } from './navigation.js';
import { prepareRename, renameDefinition } from './rename.js';

const tasks = {
  checkDocument,
  listCodeActions,
  planHints,
  solveHint,
  findDefinition,
  getHoverContent,
  listCompletions,
  prepareRename,
  renameDefinition,
};

export type WorkerTasks = typeof tasks;
export type WorkerResponse = { readonly value: unknown } | { readonly error: unknown };

export interface WorkerRequest {
  readonly task: keyof WorkerTasks;
  readonly args: readonly unknown[];
}

parentPort!.on('message', ({ task, args }: WorkerRequest) => {
  try {
    parentPort!.postMessage({ value: Reflect.apply(tasks[task], undefined, args) });
  } catch (error) {
    parentPort!.postMessage({ error });
  }
});
