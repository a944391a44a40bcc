import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { projectRoot, type JupyterInstallation } from './jupyter.js';

export function listNotebooks(): string[] {
  const directory = join(projectRoot, 'notebooks');
  return readdirSync(directory)
    .filter(name => name.endsWith('.ipynb'))
    .map(name => join(directory, name));
}

/** Pipes the JSON of a notebook through nbconvert. A kernel starts in the directory `cwd`. */
export async function convertNotebook(
  notebookJson: string,
  args: readonly string[],
  { jupyter }: JupyterInstallation,
  options: { env?: NodeJS.ProcessEnv; cwd?: string } = {},
): Promise<string> {
  const commonArgs = ['nbconvert', '--stdin', '--stdout', '--log-level=ERROR'];
  const conversion = promisify(execFile)(jupyter, [...commonArgs, ...args], { ...options, maxBuffer: Infinity });
  conversion.child.stdin!.end(notebookJson);
  const { stdout } = await conversion.catch(({ stderr, message }) => {
    // Drop the Python traceback that precedes the cell's error.
    throw new Error(stderr ? stderr.slice(Math.max(0, stderr.lastIndexOf('CellExecutionError'))) : message);
  });
  return stdout;
}

/**
 * Executes every cell of `notebookJson` in the directory of `path`, and returns the notebook's JSON.
 * Only cells tagged `raises-exception` may fail.
 */
export function executeNotebook(
  path: string,
  jupyter: JupyterInstallation,
  env: NodeJS.ProcessEnv,
  notebookJson = readFileSync(path, 'utf8'),
): Promise<string> {
  const args = ['--to=notebook', '--execute', '--ExecutePreprocessor.record_timing=False'];
  return convertNotebook(notebookJson, args, jupyter, { env, cwd: dirname(path) });
}
