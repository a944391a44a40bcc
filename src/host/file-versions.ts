// Detects changes to files by polling `stat`. Unlike `fs.watch`, this follows a path through rename, deletion and re-creation.
import { statSync } from 'node:fs';

/** For each path, its `getFileVersion` from before it was read. */
export type FileVersions = Map<string, string>;

/** A string that changes when the file is written, replaced, created or deleted. */
export function getFileVersion(path: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  } catch (error) {
    return String((error as NodeJS.ErrnoException).code);
  }
}

/** Keeps the earliest version of `path`, so that a change between two reads is detected. */
export function recordFileVersion(versions: FileVersions, path: string): void {
  if (!versions.has(path)) versions.set(path, getFileVersion(path));
}

/** Sets each entry to the file's current version, and returns whether any has changed. */
export function refreshFileVersions(versions: FileVersions): boolean {
  let hasChanged = false;
  for (const [path, version] of versions) {
    versions.set(path, getFileVersion(path));
    hasChanged ||= versions.get(path) !== version;
  }
  return hasChanged;
}
