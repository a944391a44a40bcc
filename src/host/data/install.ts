// Installs a game's catalogues from a directory, a zip archive or a URL.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { RepositoryFile } from '../../import/catalogue/repository.js';
import { DataSet } from '../../import/data/data-set.js';
import type { DataGame } from '../../import/data/games.js';
import { buildDataSet, extractFiles } from '../../import/index.js';
import { FileError } from '../../base/file-error.js';
import { checkImportLimit, isZip } from '../../import/io/text.js';
import { importLimits } from '../../import/limits.js';
import { readBytes, withFileErrorContext, writeFileAtomic } from '../file-io.js';
import { downloadArchive } from './download.js';
import { computeConverterId, getDataDirectory, getDataSetPath } from './store.js';

/** Skips hidden files and directories, such as `.github`. */
const cataloguePattern = /^(?!(.*\/)?\.).*\.(json|catz?|gstz?)$/i;

/** Reads the files at the top level or, where an archive was unpacked into a directory of its own, one level down. */
function readDirectory(directory: string, maxDepth = 1): RepositoryFile[] {
  const entries = readdirSync(directory, { withFileTypes: true }).filter(({ name }) => !/^\.|^__MACOSX$/.test(name));
  if (entries.length === 1 && entries[0].isDirectory() && maxDepth > 0)
    return readDirectory(join(directory, entries[0].name), maxDepth - 1);
  const names = entries
    .map(({ name }) => name)
    .filter(name => cataloguePattern.test(name) && statSync(join(directory, name)).isFile());
  checkImportLimit(names.length, importLimits.archiveEntries, 'catalogue files in a directory');
  const totalBytes = names.reduce((sum, name) => sum + statSync(join(directory, name)).size, 0);
  checkImportLimit(totalBytes, importLimits.repositoryBytes, 'bytes of catalogues');
  return names.map(name => ({ name, bytes: readFile(join(directory, name)) }));
}

function readFile(path: string): Uint8Array {
  return readBytes(path, importLimits.repositoryBytes, '150,000,000 bytes of catalogues');
}

function readArchive(archive: Uint8Array): RepositoryFile[] {
  if (!isZip(archive))
    throw new FileError('This is not a zip archive. `--from` takes a whole repository: a directory, a zip or its URL.');
  return extractFiles(archive, cataloguePattern).map(({ name, bytes }) => ({ name: basename(name), bytes }));
}

/** Independent of the files' order and location, so that a directory and its archive have the same revision. */
function computeRevision(files: readonly RepositoryFile[]): string {
  const digests = files.map(({ bytes }) => createHash('sha256').update(bytes).digest('hex'));
  return createHash('sha256').update(digests.sort().join()).digest('hex').slice(0, 8);
}

export interface InstallProgress {
  readonly stage: 'download' | 'resolve';
  /** Bytes or catalogues. */
  readonly completed: number;
  readonly total: number | undefined;
}

/** Replaces the installed data only after all of the new data has been resolved. */
export async function installDataSet(
  game: DataGame,
  from: string,
  onProgress?: (progress: InstallProgress) => void,
): Promise<DataSet> {
  const isUrl = /^https?:\/\//i.test(from);
  const source = isUrl ? from : resolve(from);
  const directory = getDataDirectory();
  withFileErrorContext(directory, () => mkdirSync(directory, { recursive: true }));
  const createReporter = (stage: InstallProgress['stage']) => (completed: number, total: number | undefined) =>
    onProgress?.({ stage, completed, total });
  const download = isUrl ? await downloadArchive(from, { onProgress: createReporter('download') }) : undefined;
  const archive = withFileErrorContext(from, () => {
    const files = !download && statSync(source).isDirectory() ? readDirectory(source) : readArchive(download ?? readFile(source));
    const origin = {
      source,
      revision: computeRevision(files),
      converterId: computeConverterId(),
      installDate: new Date().toISOString().slice(0, 10),
    };
    return Buffer.concat(buildDataSet(game, files, { ...origin, onProgress: createReporter('resolve') }));
  });
  writeFileAtomic(getDataSetPath(game), archive);
  return new DataSet(game, archive);
}
