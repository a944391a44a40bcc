// Extracts files from zip archives, within size limits and with their checksums verified.
import { Unzip, UnzipInflate, unzipSync, ZipPassThrough, type UnzipFileInfo } from 'fflate';
import { byteLimitDescription, importLimits } from '../limits.js';
import { FileError } from '../../base/file-error.js';
import { checkImportLimit } from './text.js';

/** In bytes. Deflate's maximum ratio is about 1,000:1, so one chunk cannot expand far beyond the size limit. */
const chunkSize = 4_096;

export function extractRoster(archive: Uint8Array): Uint8Array {
  return withArchiveErrors(() => {
    const { name, originalSize } = findRosterEntry(listEntries(archive));
    return extractEntry(archive, name, originalSize);
  });
}

/** The files whose paths match `pathPattern`. */
export function extractFiles(archive: Uint8Array, pathPattern: RegExp): { name: string; bytes: Uint8Array }[] {
  return withArchiveErrors(() => {
    const entries = listEntries(archive).filter(({ name }) => pathPattern.test(name));
    const totalBytes = entries.reduce((sum, { originalSize }) => sum + originalSize, 0);
    checkImportLimit(totalBytes, importLimits.repositoryBytes, 'bytes of catalogues');
    return entries.map(({ name, originalSize }) => ({ name, bytes: extractEntry(archive, name, originalSize) }));
  });
}

function withArchiveErrors<T>(operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw new FileError(`This archive is cut short or damaged: ${(error as Error).message}. Export or download it again.`);
  }
}

function listEntries(archive: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  const recordEntry = (entry: UnzipFileInfo): false => {
    checkImportLimit(entries.push(entry), importLimits.archiveEntries, 'files in an archive');
    return false;
  };
  unzipSync(archive, { filter: recordEntry });
  return entries.filter(({ name }) => !/^__MACOSX\/|\/$/.test(name));
}

function findRosterEntry(entries: readonly UnzipFileInfo[]): UnzipFileInfo {
  const filterByName = (pattern: RegExp): UnzipFileInfo[] => entries.filter(({ name }) => pattern.test(name));
  if (filterByName(/^(xl\/|content\.xml$|Index\/)/).length > 0)
    throw new FileError('This is a workbook or a document. Save the sheet as .xlsx or "CSV UTF-8", and import that.');
  const rosters = entries.length === 1 ? entries : filterByName(/\.ros$/i);
  if (rosters.length === 1) return rosters[0];
  throw new FileError(
    rosters.length === 0
      ? 'This archive holds no roster (.ros). Export the list as .rosz, .ros or .json.'
      : `This archive holds ${rosters.length} rosters. Unpack it, and import them one by one.`,
  );
}

/** Inflates as a stream and enforces the size limit, because `declaredSize` is untrusted. */
function extractEntry(archive: Uint8Array, name: string, declaredSize: number): Uint8Array {
  checkImportLimit(declaredSize, importLimits.bytes, byteLimitDescription);
  const output = new Uint8Array(declaredSize);
  const checksum = new ZipPassThrough(name);
  checksum.ondata = () => {};
  let size = 0;
  const unzip = new Unzip(file => {
    if (file.name !== name) return;
    file.ondata = (error, data, final) => {
      if (error) throw error;
      checkImportLimit(size + data.length, importLimits.bytes, byteLimitDescription);
      if (size + data.length <= declaredSize) output.set(data, size);
      if (size + data.length <= declaredSize) checksum.push(data, final);
      size += data.length;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let offset = 0; offset < archive.length; offset += chunkSize)
    unzip.push(archive.subarray(offset, offset + chunkSize), offset + chunkSize >= archive.length);
  if (size !== declaredSize || !hasDirectoryChecksum(archive, checksum.crc))
    throw new Error('its contents do not match its checksum');
  return output;
}

/** fflate neither verifies nor exposes CRC-32 values, so scan for a central directory header with `checksum` at offset 16. */
function hasDirectoryChecksum(archive: Uint8Array, checksum: number): boolean {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.length);
  for (let offset = archive.length - 20; offset >= 0; offset--)
    if (view.getUint32(offset, true) === 0x02014b50 && view.getInt32(offset + 16, true) === (checksum | 0)) return true;
  return false;
}
