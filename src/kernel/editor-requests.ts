// Handles complete, inspect and is_complete requests. Jupyter offsets count code points; wcalc offsets count UTF-16 units.
import { createFileResolver } from '../host/files.js';
import { listImportPaths } from '../host/import-paths.js';
import { getCompletions } from '../language/service/completion.js';
import { getInputStatus } from '../language/service/input-status.js';
import { findHelp, getHover, type Hover } from '../language/service/hover.js';
import type { Interpreter } from '../language/index.js';
import type { MimeBundle } from '../notebook/outputs.js';

export interface Cursor {
  readonly code: string;
  readonly cursor_pos: number;
}

function getUtf16Offset({ code, cursor_pos }: Cursor): number {
  return [...code].slice(0, cursor_pos).join('').length;
}

/** Suppresses import warnings, which are reported when the cell is executed. */
const silentResolver = createFileResolver(() => {});

export function createCompletionReply(cursor: Cursor, interpreter: Interpreter): object {
  const { from, to, options } = getCompletions(cursor.code, getUtf16Offset(cursor), interpreter, silentResolver, listImportPaths);
  const [start, end] = [from, to].map(offset => [...cursor.code.slice(0, offset)].length);
  const types = options.map(({ label, kind, detail }) => ({ start, end, text: label, type: kind, signature: detail }));
  return {
    status: 'ok',
    matches: options.map(({ label }) => label),
    cursor_start: start,
    cursor_end: end,
    metadata: { _jupyter_types_experimental: types },
  };
}

function formatHelp({ title, range, help, example }: Hover): string {
  return `${title}${range ? ` (${range})` : ''}\n${help}\n\n    ${example}`;
}

export function createInspectionReply(cursor: Cursor, interpreter: Interpreter): object {
  const hover = getHover(cursor.code, getUtf16Offset(cursor), interpreter, silentResolver);
  return { status: 'ok', found: hover !== undefined, data: hover ? { 'text/plain': formatHelp(hover) } : {}, metadata: {} };
}

/** Returns help for a cell such as `lethal hits?` or `?needed`, as in IPython, or undefined for any other cell. */
export function getRequestedHelp(code: string, interpreter: Interpreter): MimeBundle | undefined {
  const [, before, query, after] = /^(\?*)([^\n#;?]+)(\?*)$/.exec(code.trim()) ?? [];
  if (!before && !after) return undefined;
  const pages = findHelp(query.trim(), interpreter).map(formatHelp);
  const notFoundText = `\`${query.trim()}\` is not a word, a step or a name. Tab lists those that fit at the cursor.`;
  return { 'text/plain': pages.join('\n\n') || notFoundText };
}

/** Checks syntax only; binding errors are reported when the cell is executed. */
export function createIsCompleteReply(code: string): object {
  return getInputStatus(code);
}
