import type { Span } from './source.js';

/** One error in a script. Lines and columns count from 1. */
export interface Diagnostic {
  /** Stable from release to release, so programs may test for it. */
  readonly code: string;
  /** The cause, then the fix. */
  readonly message: string;
  readonly cause: string;
  readonly fix: string;
  readonly file?: string;
  readonly line: number;
  readonly column: number;
  /** Offsets of the marked span in the source. */
  readonly start: number;
  readonly end: number;
  readonly sourceLine: string;
}

/** A diagnostic located by its span, before line and column numbers are computed. */
export interface SpanDiagnostic {
  readonly code: string;
  readonly span: Span;
  readonly cause: string;
  readonly fix: string;
}

/** Aborts the processing of one statement. */
export class DiagnosticError extends Error {
  constructor(readonly diagnostic: SpanDiagnostic) {
    super(diagnostic.cause);
  }
}

export function throwDiagnostic(code: string, span: Span, cause: string, fix: string): never {
  throw new DiagnosticError({ code, span, cause, fix });
}

/** Thrown for an invalid script. Its message shows every diagnostic with its span marked. */
export class WcalcError extends Error {
  override readonly name: string = 'WcalcError';

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(diagnostic => formatDiagnostic(diagnostic)).join('\n\n'));
  }
}

const maxDiagnostics = 100;

/** Collects diagnostics, so that one pass reports all the errors of a file. */
export class DiagnosticCollector {
  private readonly diagnostics: SpanDiagnostic[] = [];
  /** Includes duplicates, so that a caller can detect whether its own call added an error. */
  count = 0;

  add(diagnostic: SpanDiagnostic): void {
    this.count++;
    const isDuplicate = ({ span, cause }: SpanDiagnostic): boolean =>
      cause === diagnostic.cause && span.start === diagnostic.span.start;
    if (!this.diagnostics.some(isDuplicate)) this.diagnostics.push(diagnostic);
    if (this.diagnostics.length >= maxDiagnostics) this.throwIfAny();
  }

  /** Runs `action`. If it throws a `DiagnosticError`, records the diagnostic and returns undefined. */
  tryRun<T>(action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      this.add(error.diagnostic);
      return undefined;
    }
  }

  throwIfAny(): void {
    if (this.diagnostics.length === 0) return;
    const files = this.diagnostics.map(({ span }) => span.file);
    const sorted = this.diagnostics.toSorted(
      ({ span: a }, { span: b }) => files.indexOf(a.file) - files.indexOf(b.file) || a.start - b.start,
    );
    throw new WcalcError(sorted.map(locateDiagnostic));
  }
}

function locateDiagnostic({ code, span: { file, start, end }, cause, fix }: SpanDiagnostic): Diagnostic {
  const lineBreak = /\r\n|[\r\n\u2028\u2029]/;
  const precedingLines = file.text
    .slice(0, start)
    .replace(/^\ufeff/, '')
    .split(lineBreak);
  const linePrefix = precedingLines[precedingLines.length - 1];
  const sourceLine = linePrefix + file.text.slice(start).split(lineBreak, 1)[0];
  const message = `${cause} ${fix}`.trim();
  return {
    code,
    message,
    cause,
    fix,
    file: file.name,
    line: precedingLines.length,
    column: linePrefix.length + 1,
    start,
    end,
    sourceLine,
  };
}

/** The colours that a host applies to the parts of a diagnostic. */
export interface Palette {
  readonly error: (text: string) => string;
  readonly frame: (text: string) => string;
}

const plainPalette: Palette = { error: text => text, frame: text => text };
const contextWidth = 100;

/** Replaces control and bidirectional characters, which could drive a terminal, reorder a line or invalidate an SVG. */
export function sanitizeText(text: string): string {
  return text.replace(/\t/g, ' ').replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, '\ufffd');
}

export function formatDiagnostic(diagnostic: Diagnostic, { error, frame }: Palette = plainPalette): string {
  const { code, cause, fix, file, line, column, start, end, sourceLine } = diagnostic;
  const excerptStart = Math.max(0, column - 1 - contextWidth);
  const excerpt = sourceLine.slice(excerptStart, column - 1 + contextWidth);
  const indent = column - 1 - excerptStart;
  const carets = '^'.repeat(Math.max(1, Math.min(end - start, excerpt.length - indent)));
  const margin = ' '.repeat(String(line).length);
  return [
    `${error(`error[${code}]`)}: ${sanitizeText(cause)}`,
    `${margin}${frame('-->')} ${sanitizeText(file ?? 'input')}:${line}:${column}`,
    `${frame(`${line} |`)} ${sanitizeText(excerpt)}`,
    `${margin} ${frame('|')} ${' '.repeat(indent)}${error(carets)}`,
    ...(fix ? [`${margin} ${frame('=')} fix: ${sanitizeText(fix)}`] : []),
  ].join('\n');
}
