// Persists the REPL history. I/O errors are ignored, because history is optional.
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { sanitizeText } from '../base/diagnostic.js';

export const historySize = 1000;

function getHistoryPath(): string {
  const { WCALC_HISTORY, XDG_STATE_HOME } = process.env;
  return WCALC_HISTORY ?? join(XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'wcalc', 'history');
}

/** Returns up to `historySize` lines, newest first. */
export async function readHistory(): Promise<string[]> {
  const text = await readFile(getHistoryPath(), 'utf8').catch(() => '');
  return text.split(/\r?\n/).filter(Boolean).slice(-historySize).map(sanitizeText).reverse();
}

/** Appends rather than rewrites, so that concurrent sessions do not overwrite each other. */
export async function appendHistory(line: string): Promise<void> {
  await mkdir(dirname(getHistoryPath()), { recursive: true })
    .then(() => appendFile(getHistoryPath(), `${line}\n`, { mode: 0o600 }))
    .catch(() => {});
}
