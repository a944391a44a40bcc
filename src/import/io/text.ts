// Text decoding and file errors, shared by scripts and imported files.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { FileError } from '../../base/file-error.js';
import { describeExceededLimit } from '../../base/limits.js';

/** Throws a `FileError` if `size` exceeds `limit`. `unit` is a plural noun phrase. */
export function checkImportLimit(size: number, limit: number, unit: string): void {
  if (size > limit) throw new FileError(describeExceededLimit(size, limit, unit));
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 9;
}

/** Decodes UTF-8, or UTF-16 with a byte order mark. Throws a `FileError` for other encodings rather than guessing. */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  const invalidOffset = text.search(/[\0\ufffd]/);
  if (invalidOffset < 0) return text;
  let line = 1;
  for (let offset = 0; offset < invalidOffset; offset++) if (text[offset] === '\n') line++;
  throw new FileError(
    `Line ${line} is not UTF-8 text. Save the file as plain text in the encoding UTF-8 (in Excel, "CSV UTF-8").`,
  );
}

/** Collapses whitespace, control and bidi characters to single spaces, and truncates to `maxLength` characters. */
export function sanitizeText(text: string, maxLength = 100): string {
  const line = text.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}\u200b]+/gu, ' ').trim();
  return line.length > maxLength ? `${line.slice(0, maxLength).replace(/\p{Cs}$/u, '')}…` : line;
}
