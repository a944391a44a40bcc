// Measures, pads and wraps text in terminal columns.
import { eastAsianWidth } from 'get-east-asian-width';
import { sanitizeText } from '../base/diagnostic.js';

const printableAsciiPattern = /^[ -~]*$/;

/** Returns `text` on one line, without terminal control characters. */
export function sanitizeLine(text: string): string {
  return printableAsciiPattern.test(text) ? text : sanitizeText(text).replace(/\s/g, ' ');
}

export function getDisplayWidth(text: string): number {
  if (printableAsciiPattern.test(text)) return text.length;
  let width = 0;
  for (const character of text.replace(/[\p{Mn}\p{Cf}]/gu, '')) width += eastAsianWidth(character.codePointAt(0)!);
  return width;
}

export function padToWidth(text: string, width: number, alignRight = false): string {
  const padding = ' '.repeat(Math.max(0, width - getDisplayWidth(text)));
  return alignRight ? padding + text : text + padding;
}

/** Greedy word wrap to `width` columns. Breaks only at spaces, so a longer word overflows. */
export function wrapText(text: string, width: number): string[] {
  if (getDisplayWidth(text) <= width) return [text];
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    if (lines.length > 0 && getDisplayWidth(lines.at(-1)!) + 1 + getDisplayWidth(word) <= width)
      lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
