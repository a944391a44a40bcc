// Built as a separate bundle that all other Node bundles require, so that `instanceof FileError` holds across them.

/** An unreadable or invalid file. The message states the cause and the fix, and front ends display it unchanged. */
export class FileError extends Error {
  override readonly name: string = 'FileError';
}
