import { throwDiagnostic } from './diagnostic.js';
import type { Span } from './source.js';

/** Each limit is well above real use, and low enough that the largest accepted input fits in a 512 MB heap. */
export const limits = {
  sourceLength: 1_000_000,
  nesting: 64,
  number: 1_000_000_000_000,
  dice: 100_000,
  outcomes: 1_000_000,
  combinations: 100_000,
  questions: 2_000,
  results: 200_000,
  groups: 200,
  clauses: 1_000,
  rounds: 100,
  runs: 10_000_000,
  unpackedBytes: 50_000_000,
} as const;

export function formatThousands(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "120,000 attacks exceed the limit of 100,000." `unit` is a plural, such as "attacks in a matchup". */
export function describeExceededLimit(size: number, limit: number, unit: string): string {
  const sizeText = size < 1e15 ? formatThousands(Math.ceil(size)) : `More than ${formatThousands(1e15)}`;
  return `${sizeText} ${unit} exceed the limit of ${formatThousands(limit)}.`;
}

/** Throws a `limit` diagnostic if `size` exceeds `limit`. */
export function checkLimit(size: number, limit: number, unit: string, span: Span, fix = 'Ask for less at once.'): void {
  if (size > limit) throwDiagnostic('limit', span, describeExceededLimit(size, limit, unit), fix);
}
