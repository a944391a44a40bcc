// Downloads an archive into memory. This is wcalc's only use of the network.
import { FileError } from '../../base/file-error.js';
import { checkImportLimit } from '../../import/io/text.js';
import { importLimits } from '../../import/limits.js';

export interface DownloadOptions {
  /** `totalBytes` is undefined if the server does not state it. */
  readonly onProgress?: (receivedBytes: number, totalBytes: number | undefined) => void;
  /** The longest wait for a response or for its next chunk. */
  readonly idleTimeoutMs?: number;
}

export async function downloadArchive(
  url: string,
  { onProgress, idleTimeoutMs = 30_000 }: DownloadOptions = {},
): Promise<Uint8Array> {
  const controller = new AbortController();
  const timer = setTimeout(
    () => controller.abort(new Error(`no data arrived for ${idleTimeoutMs / 1000} seconds`)),
    idleTimeoutMs,
  );
  const checkSize = (size: number): void => checkImportLimit(size, importLimits.repositoryBytes, 'bytes in a download');
  try {
    const response = await fetch(url, { signal: controller.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered with HTTP status ${response.status}`);
    const totalBytes = Number(response.headers.get('content-length')) || undefined;
    checkSize(totalBytes ?? 0);
    const chunks: Uint8Array[] = [];
    let receivedBytes = 0;
    for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
      timer.refresh();
      checkSize((receivedBytes += chunk.length));
      chunks.push(chunk);
      onProgress?.(receivedBytes, totalBytes);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof FileError) throw error;
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new FileError(`The download failed: ${message}. Try again, or download the archive yourself and use \`--from FILE\`.`);
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}
