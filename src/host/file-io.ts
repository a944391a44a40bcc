// Size-limited reads, atomic writes, and messages for system error codes.
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { sanitizeText } from '../base/diagnostic.js';
import { FileError } from '../base/file-error.js';
import { formatThousands } from '../base/limits.js';

const messageByErrorCode: Record<string, string> = {
  ENOENT: 'There is no such file or directory.',
  ENOTDIR: 'There is no such file or directory.',
  EISDIR: 'This is a directory, not a file.',
  EACCES: 'Permission is denied.',
  EPERM: 'Permission is denied.',
  EBUSY: 'Another program has it open.',
  ENOSPC: 'The disk is full.',
  EDQUOT: 'The disk quota is exceeded.',
  EROFS: 'The disk is read-only.',
  ENAMETOOLONG: 'The name is too long.',
};

/** Runs `operation`, and rethrows system errors and `FileError`s as a `FileError` prefixed with `path`. */
export function withFileErrorContext<T>(path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!(error instanceof FileError) && code === undefined) throw error;
    throw new FileError(sanitizeText(`${path}: ${messageByErrorCode[code ?? ''] ?? message}`));
  }
}

const chunkSize = 1 << 16;

/** Reads at most `maxBytes` bytes, in chunks, because pipes and devices do not report a size. */
export function readBytes(path: string, maxBytes: number, limitDescription: string): Uint8Array {
  const descriptor = fs.openSync(path, 'r');
  try {
    const chunks: Uint8Array[] = [];
    for (let size = 0; size <= maxBytes;) {
      const chunk = Buffer.allocUnsafe(chunkSize);
      const bytesRead = fs.readSync(descriptor, chunk);
      if (bytesRead === 0) return Buffer.concat(chunks);
      chunks.push(bytesRead < chunkSize ? Buffer.from(chunk.subarray(0, bytesRead)) : chunk);
      size += bytesRead;
    }
    const fileSize = fs.fstatSync(descriptor).size;
    const sizeText = fileSize > maxBytes ? formatThousands(fileSize) : `More than ${formatThousands(maxBytes)}`;
    throw new FileError(`${sizeText} bytes exceed the limit of ${limitDescription}.`);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Writes a temporary file in the same directory and renames it, so that a failure or SIGINT leaves the old file intact. */
export function writeFileAtomic(path: string, data: string | Uint8Array): void {
  withFileErrorContext(path, () => {
    const existingStats = fs.statSync(path, { throwIfNoEntry: false });
    // Renaming would replace a device or pipe instead of writing to it.
    if (existingStats && !existingStats.isFile()) return fs.writeFileSync(path, data);
    if (existingStats) fs.accessSync(path, fs.constants.W_OK);
    const target = existingStats ? fs.realpathSync(path) : path;
    const temporaryPath = join(dirname(target), `.${basename(target).slice(0, 50)}.${crypto.randomUUID()}.tmp`);
    try {
      fs.writeFileSync(temporaryPath, data, { flag: 'wx', flush: true, mode: existingStats?.mode });
      if (existingStats) fs.chmodSync(temporaryPath, existingStats.mode);
      fs.renameSync(temporaryPath, target);
    } finally {
      fs.rmSync(temporaryPath, { force: true });
    }
  });
}
