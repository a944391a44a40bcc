// The overwrite policy of every command that takes `-o`.
import { fstatSync, statSync } from 'node:fs';
import { withFileErrorContext, readBytes } from '../host/file-io.js';
import { UsageError } from './errors.js';
import { isGeneratedOutput } from './provenance.js';

/** A larger file is not read, and counts as the user's. */
const maxInspectedBytes = 64_000_000;

/**
 * Throws if `outputPath` is one of `inputPaths` (`-` is standard input), or, unless `force` is set, an existing file
 * that is not wcalc's own unedited output.
 */
export function assertReplaceable(outputPath: string, inputPaths: readonly string[], force = false): void {
  withFileErrorContext(outputPath, () => {
    const options = { bigint: true, throwIfNoEntry: false } as const;
    const output = statSync(outputPath, options);
    if (!output?.isFile()) return;
    // Device and inode identify a file through any symbolic or hard link.
    const inputs = inputPaths.map(path => (path === '-' ? fstatSync(0, options) : statSync(path, options)));
    if (inputs.some(input => input?.ino === output.ino && input.dev === output.dev))
      throw new UsageError(`${outputPath}: This file is an input of the command, so it cannot be the output. Change \`-o\`.`);
    if (force || output.size === 0n) return;
    if (output.size > maxInspectedBytes || !isGeneratedOutput(readBytes(outputPath, maxInspectedBytes, '64 MB')))
      throw new UsageError(
        `${outputPath}: This file exists and is not recognised as unedited wcalc output. ` +
          'Choose another name with `-o`, or add `--force` to overwrite it.',
      );
  });
}
