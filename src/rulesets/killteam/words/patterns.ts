// Builders for the spellings of rules that have many variants.
import type { SyntaxPattern } from '../../api/definitions.js';

/** Expands each `(a|b)` in `templates` to its alternatives. An alternative may be empty. */
export function expandPatterns(...templates: string[]): string[] {
  return templates.flatMap(template => {
    const group = /\(([^()]*)\)/.exec(template);
    if (!group) return template.replace(/ +/g, ' ').trim();
    return expandPatterns(...group[1].split('|').map(alternative => template.replace(group[0], alternative)));
  });
}

/** Like `expandPatterns`, for a count: `#` may also be `one` or `two`, and a template without `#` means 1. */
export function expandCountPatterns(...templates: string[]): SyntaxPattern[] {
  return expandPatterns(...templates).flatMap((text): SyntaxPattern[] =>
    text.includes('#')
      ? [text, ...['one', 'two'].map((word, index) => ({ text: text.replace('#', word), means: index + 1 }))]
      : [{ text, means: 1 }],
  );
}
