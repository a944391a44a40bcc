// Marks output files and recognises them again, so that a command can overwrite its own output and nothing else.
import { createHash } from 'node:crypto';
import { examples } from '../report/examples.js';

const checksumPattern = /wcalc-checksum-([0-9a-f]{16})/g;
const checksumPlaceholder = `wcalc-checksum-${'0'.repeat(16)}`;

/** A PNG `tEXt` chunk: length, type, `Software`, NUL, `wcalc`, CRC-32. */
const pngSoftwareChunk = Buffer.from('0000000e74455874536f667477617265007763616c639ed5cbee', 'hex');
/** The byte offset after the PNG signature and the `IHDR` chunk. */
const pngHeaderLength = 33;

/** Each inserts `marker` where its format does not display it. */
const markerInserters = {
  script: (text: string, marker: string) => `${text}\n# ${marker}\n`,
  markdown: (text: string, marker: string) => `${text}\n[${marker}]: #\n`,
  svg: (text: string, marker: string) => text.replace(/<\/svg>\s*$/, end => `<!-- ${marker} -->${end}`),
  notebook: (text: string, marker: string) => {
    const notebook = JSON.parse(text);
    return `${JSON.stringify({ ...notebook, metadata: { ...notebook.metadata, wcalc: marker } }, undefined, 1)}\n`;
  },
};

/** SHA-256 of `text` with its checksums zeroed and its line endings normalised, truncated to 64 bits. */
function computeChecksum(text: string): string {
  const normalizedText = text.replace(checksumPattern, checksumPlaceholder).replace(/\r\n/g, '\n');
  return createHash('sha256').update(normalizedText).digest('hex').slice(0, 16);
}

export function addChecksum(text: string, format: keyof typeof markerInserters): string {
  const insertMarker = markerInserters[format];
  return insertMarker(text, `wcalc-checksum-${computeChecksum(insertMarker(text, checksumPlaceholder))}`);
}

export function addPngMarker(png: Uint8Array): Uint8Array {
  return Buffer.concat([png.subarray(0, pngHeaderLength), pngSoftwareChunk, png.subarray(pngHeaderLength)]);
}

export function isGeneratedOutput(bytes: Uint8Array): boolean {
  if (pngSoftwareChunk.equals(bytes.subarray(pngHeaderLength, pngHeaderLength + pngSoftwareChunk.length))) return true;
  const text = new TextDecoder().decode(bytes);
  if (text.startsWith('<!doctype html>')) return isUneditedPage(text);
  return [...text.matchAll(checksumPattern)].at(-1)?.[1] === computeChecksum(text);
}

/** A page that was saved from a browser after an edit may hold the only copy of its script. */
function isUneditedPage(html: string): boolean {
  const record = /^<script type="application\/json" id="wcalc-record">(.*)<\/script>/m.exec(html)?.[1] ?? '';
  const isPlayground = /^<script id="wcalc-engine"[^>]* data-playground>/m.test(html);
  return record.includes(`"edited":false,"source":${isPlayground ? JSON.stringify(examples[0].source) : ''}`);
}
