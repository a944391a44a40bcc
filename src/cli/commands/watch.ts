// `--watch`: repeats a command whenever a file that it read changes.
import { setTimeout as sleep } from 'node:timers/promises';
import { recordFileVersion, refreshFileVersions, type FileVersions } from '../../host/file-versions.js';
import { resolveFile, resolveImportPath } from '../../host/files.js';
import type { Resolve } from '../../language/index.js';
import { reportError, UsageError } from '../errors.js';
import { writeStderr, writeStdout } from '../terminal.js';

const pollIntervalMs = 100;
const clearScreenSequence = '\x1b[H\x1b[2J';
const fatalErrorCodes: readonly unknown[] = ['EPIPE', 'ERR_SCRIPT_EXECUTION_INTERRUPTED'];

/** Watches `inputPaths` and every file that `runCommand` imports through `resolve`, including those that do not exist. */
export async function runWatchLoop(
  inputPaths: readonly string[],
  runCommand: (resolve: Resolve) => Promise<void>,
): Promise<never> {
  if (inputPaths.length === 0 || inputPaths.includes('-'))
    throw new UsageError('`--watch` needs a file, not `-e` or standard input.');
  for (let runCount = 0; ; runCount++) {
    const versions: FileVersions = new Map();
    for (const path of inputPaths) recordFileVersion(versions, path);
    if (runCount > 0 && process.stdout.isTTY) await writeStdout(clearScreenSequence);
    try {
      await runCommand((path, from) => {
        recordFileVersion(versions, resolveImportPath(path, from));
        return resolveFile(path, from);
      });
    } catch (error) {
      // Editing a file cannot correct the arguments.
      const isInvalidCall = error instanceof UsageError && runCount === 0;
      if (isInvalidCall || fatalErrorCodes.includes((error as NodeJS.ErrnoException).code)) throw error;
      reportError(error);
    }
    writeStderr(`Watching ${versions.size} ${versions.size === 1 ? 'file' : 'files'}. Press Ctrl-C to stop.\n`);
    while (!refreshFileVersions(versions)) await sleep(pollIntervalMs);
    // Debounces a save that takes several writes or renames.
    do await sleep(pollIntervalMs);
    while (refreshFileVersions(versions));
  }
}
