// The editor's state as plain data, which is posted to a worker with each task.
import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export interface WorkspaceSnapshot {
  /** The document that the task is for. */
  readonly uri: string;
  /** The text of each open document, by URI. */
  readonly texts: ReadonlyMap<string, string>;
}

/** The path of a file, or the URI itself for an unsaved document, whose imports then resolve from the working directory. */
export function getFileName(uri: string): string {
  return uri.startsWith('file:') ? fileURLToPath(uri) : uri.replaceAll('/', '%2F');
}

/** Identifies a file through symbolic links. */
export function getRealPath(fileName: string): string {
  return existsSync(fileName) ? realpathSync.native(fileName) : fileName;
}
