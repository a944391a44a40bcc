// Converts a tagged template to a script. Only the literal text is syntax; interpolated strings become values or quoted text.
import { listTokens, type SourceToken } from '../../grammar/tokenizer.js';
import { quoteString } from '../base/source.js';
import { unquoteString } from '../../grammar/token-text.js';

/** An array becomes alternatives in braces, and an object becomes alternatives labelled with its keys. */
export type Interpolation = number | string | Part | readonly Interpolation[] | { readonly [label: string]: Interpolation };

/** Marks an interpolated string until its lexical context is known. NUL cannot occur in a valid script. */
const placeholder = '\0';

/** A script fragment, such as a weapon, that can be interpolated into other templates. */
export class Part {
  /** Use `part` or `raw` instead of this constructor. */
  constructor(
    readonly syntax: string,
    readonly strings: readonly string[],
  ) {}

  toString(): string {
    return renderSource(this);
  }
}

/** Treats `source` as syntax, without escaping. Use it only for trusted text. */
export function raw(source: string): Part {
  return new Part(source.replaceAll(placeholder, '\ufffd'), []);
}

/** Template tag that creates a fragment: part`A2 BS3+ S${strength}` */
export function part(template: TemplateStringsArray, ...values: readonly Interpolation[]): Part {
  if (!template.raw)
    throw new TypeError('This is a template tag: write wcalc`…`. For text in a variable, write wcalc`${raw(text)}`.');
  // Backslashes are kept for the wcalc lexer, except those that escape a backtick or `${` in the template.
  const literalParts = template.raw.map(text => raw(text.replace(/\\(`|\$(?=\{))/g, '$1')));
  return concatParts(literalParts.flatMap((text, i) => (i < values.length ? [text, convertToPart(values[i])] : [text])));
}

function concatParts(parts: readonly Part[]): Part {
  return new Part(
    parts.map(({ syntax }) => syntax).join(''),
    parts.flatMap(({ strings }) => strings),
  );
}

function convertToPart(value: Interpolation): Part {
  if (value instanceof Part) return value;
  if (typeof value === 'string') return new Part(placeholder, [value]);
  if (Number.isFinite(value)) return raw(value.toLocaleString('en-US', { useGrouping: false, maximumFractionDigits: 20 }));
  const isRecord = typeof value === 'object' && value !== null && Object.prototype.toString.call(value) === '[object Object]';
  if (!Array.isArray(value) && !isRecord)
    throw new TypeError(
      `${String(value)} cannot stand in a script. Give a number, a string, a part, or an array or object of those.`,
    );
  const options = isRecord
    ? Object.entries(value).map(([label, option]) => concatParts([convertToPart(label), raw(': '), convertToPart(option)]))
    : Array.from(value as Interpolation[], convertToPart);
  return concatParts([raw('{'), ...options.flatMap((option, i) => (i > 0 ? [raw(', '), option] : [option])), raw('}')]);
}

/** Whether `text` is one numeric value: `3`, `-1`, `1.5`, `3+`, `4/5` or a sum with dice such as `2d6+3`. */
function isSingleValue(text: string): boolean {
  // `signature` has `n` for an integer, `f` for a decimal and `d` for dice without braces. Symbols and spaces are unchanged.
  let signature = '';
  let end = 0;
  for (const token of listTokens(text)) {
    if (token.kind !== 'value' && token.kind !== 'symbol') return false;
    signature += text.slice(end, token.start) + (token.kind === 'symbol' ? token.text : classifyValue(token.text));
    end = token.end;
  }
  return /^(?:[+-]?[nf]|n\+|n\/n|(?=.*d)[nd](?: ?[+-] ?[nd])*)$/.test(signature + text.slice(end));
}

function classifyValue(text: string): string {
  if (text.includes('d')) return text.includes('{') ? '?' : 'd';
  return /\D$|,/.test(text) ? '?' : text.includes('.') ? 'f' : 'n';
}

const textKeywords = new Set(['title', 'note', 'import', 'ruleset']);

/** Whether the token at `index` is a label, or the argument of a statement that takes text. */
function isTextPosition(tokens: readonly SourceToken[], index: number): boolean {
  const previous = tokens[index - (tokens[index - 1]?.text === ':' ? 2 : 1)];
  return textKeywords.has(previous?.text) || tokens[index + 1]?.text === ':';
}

export function renderSource({ syntax, strings }: Part): string {
  let stringIndex = 0;
  let source = '';
  const appendString = (text: string): void => {
    // Pad with spaces: a quote after a digit means inches, and adjacent quotes could open a triple-quoted string.
    source += (/[^\s{(]/.test(source.at(-1) ?? ' ') ? ' ' : '') + quoteString(text) + (text === '' ? ' ' : '');
  };
  const tokens = listTokens(syntax);
  let end = 0;
  for (const [index, token] of tokens.entries()) {
    source += syntax.slice(end, token.start);
    end = token.end;
    const image = syntax.slice(token.start, end);
    // An interpolated string could close this quote and inject syntax. Drop the remaining strings; the parser reports the quote.
    if (token.kind === 'unclosed-string') return source + syntax.slice(token.start).replaceAll(placeholder, '');
    if (token.kind === 'comment') source += image.replaceAll(placeholder, () => strings[stringIndex++].replace(/\s/g, ' '));
    else if (token.kind === 'string')
      appendString(unquoteString({ image }).replaceAll(placeholder, () => strings[stringIndex++]));
    else if (token.kind !== 'invalid') source += image;
    // A placeholder is an invalid character, and adjacent invalid characters are one token.
    else
      for (const character of image) {
        const text = character === placeholder ? strings[stringIndex++] : undefined;
        if (text === undefined || (!isTextPosition(tokens, index) && isSingleValue(text))) source += text ?? character;
        else appendString(text);
      }
  }
  return source + syntax.slice(end);
}
