/** A script's text, and its name if it came from a file. */
export interface SourceFile {
  readonly name?: string;
  readonly text: string;
  /** Set by wcalc on the script of an installed faction, whose definitions are then parsed only when they are used. */
  readonly isGenerated?: boolean;
}

/** The characters from `start` up to, but not including, `end`. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

export function joinSpans(first: Span, last: Span): Span {
  return { file: first.file, start: first.start, end: last.end };
}

/** The source text of the span, with whitespace collapsed to single spaces. */
export function getSpanText({ file, start, end }: Span): string {
  return file.text.slice(start, end).replace(/\s+/g, ' ');
}

/** A string literal that parses back to `text`. */
export function quoteString(text: string): string {
  const escaped = text.replace(/["\\]/g, '\\$&');
  return /[\r\n\u2028\u2029]/.test(text) ? `"""${escaped}"""` : `"${escaped}"`;
}
