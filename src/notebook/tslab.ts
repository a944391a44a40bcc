// The only use of tslab internals. Its public `display` sends one MIME type per call, and a chart needs three in one output.
import { createRequire } from 'node:module';
import type { MimeBundle } from './outputs.js';

type WriteDisplayData = (message: { data: MimeBundle; metadata: object; transient: object }, update: boolean) => void;

/** tslab drops all messages after 508 sent without yielding, including the cell's completion, so the cell appears to hang. */
const maxOutputs = 400;
const limitMessage = `Further output is omitted: the tables and charts of this cell exceed the limit of ${maxOutputs} in tslab. Show them as one sweep, or in several cells.`;
let sentThisTick = 0;

/** Returns a function that sends an output to the running cell, or undefined outside tslab. */
export function findTslabDisplay(): ((data: MimeBundle) => void) | undefined {
  // Search the module cache, because the running tslab may not be the copy that this package resolves.
  const loadedModules = Object.entries(createRequire(process.execPath).cache);
  const write = loadedModules
    .filter(([path]) => /[\\/]tslab[\\/]dist[\\/]jupyter\.js$/.test(path))
    .map(([, module]) => module?.exports.lastWriteDisplayData as WriteDisplayData | null)
    .find(Boolean);
  if (!write) return undefined;
  return data => {
    if (sentThisTick++ === 0) setTimeout(() => (sentThisTick = 0));
    if (sentThisTick > maxOutputs + 1) return;
    write({ data: sentThisTick > maxOutputs ? { 'text/plain': limitMessage } : data, metadata: {}, transient: {} }, false);
  };
}
