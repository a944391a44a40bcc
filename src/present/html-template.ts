// The auto-escaping template that all HTML output goes through.

/** Markup that `safeHtml` inserts without escaping. */
class SafeHtml {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

export type { SafeHtml };

/** Strings and numbers are escaped, arrays are concatenated, and `false` and `undefined` are omitted. */
export type HtmlValue = SafeHtml | string | number | false | undefined | readonly HtmlValue[];

const entityByCharacter: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function serializeValue(value: HtmlValue): string {
  if (value === false || value === undefined) return '';
  if (value instanceof SafeHtml) return value.toString();
  if (Array.isArray(value)) return value.map(serializeValue).join('');
  return String(value).replace(/[&<>"]/g, character => entityByCharacter[character]);
}

/**
 * Escapes each of `values` for element content or a double-quoted attribute.
 * The tag is not named `html`, because Prettier would reformat the markup and change its whitespace.
 */
export function safeHtml(literals: TemplateStringsArray, ...values: readonly HtmlValue[]): SafeHtml {
  return new SafeHtml(literals.reduce((markup, literal, index) => markup + serializeValue(values[index - 1]) + literal));
}

export function joinHtmlLines(lines: readonly HtmlValue[]): SafeHtml {
  return new SafeHtml(lines.map(serializeValue).join('\n'));
}

/** Exempts `markup` from escaping. Only for wcalc's own CSS and code, and for the output of a renderer that escapes its input. */
export function trustHtml(markup: string): SafeHtml {
  return new SafeHtml(markup);
}

/** Serializes `value` for a `<script>` element. Escaping every `<` prevents user text from closing the element. */
export function serializeScriptJson(value: object): SafeHtml {
  return new SafeHtml(JSON.stringify(value).replace(/</g, '\\u003c'));
}
