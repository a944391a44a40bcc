// Main-thread client of the import worker.
import { importersId } from '../report/record.js';
import { decompressBase64 } from './link.js';
import type { ImportResponse } from './imported-file.js';

/** Reads and converts `file` in a new worker, so that the page stays responsive and the memory is released. */
export async function importFile(file: File): Promise<ImportResponse> {
  const code = await new Response(decompressBase64(document.getElementById(importersId)!.textContent!)).arrayBuffer();
  const url = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  const worker = new Worker(url);
  const response = await new Promise<ImportResponse>(resolve => {
    worker.onmessage = ({ data }: MessageEvent<ImportResponse>) => resolve(data);
    worker.onerror = ({ message }) => resolve({ error: `wcalc failed while reading this file. ${message ?? ''}` });
    worker.postMessage(file);
  });
  worker.terminate();
  URL.revokeObjectURL(url);
  return response;
}
