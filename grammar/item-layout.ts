// The layout that gives meaning to a pasted row. It is not in the AST, so the formatter must preserve it separately.
import type { Item } from './ast.js';

function getPrecedingText({ span: { file, start } }: Item): string {
  return file.text.slice(Math.max(0, start - 200), start);
}

/** The parser drops square brackets, so they are found in the source text. */
export function isBracketed(item: Item): boolean {
  return /\[[^\]\n]*$/.test(getPrecedingText(item));
}

/** Whether a tab separates `item` from the previous cell on its line. Indentation is not a separator. */
export function hasTabBefore(item: Item): boolean {
  return /\S[ \t]*\t *$/.test(getPrecedingText(item));
}
