// The view model of a question's results, which the text, HTML and Markdown renderers share.
import type { TextTable } from './text-table.js';

/** All strings are unescaped plain text and may contain user input, so each renderer must escape them. */
export interface View extends ViewContent {
  readonly label?: string;
  /** The game and edition, followed by "exact" or by the run count and seed. */
  readonly basis: string;
  readonly abilities: AbilitySummary;
}

export interface AbilitySummary {
  /** At most one line for each status, shown beside the highlights. */
  readonly notices: readonly AbilityNotice[];
  /** Every ability with its status, holder and clauses. */
  readonly table?: TextTable;
}

export interface AbilityNotice {
  readonly status: 'unsupported' | 'applied' | 'available';
  readonly label: string;
  readonly text: string;
}

export interface ViewContent {
  /** The resolved form of a single matchup, or the source text of a sweep or of a long matchup. */
  readonly matchup: string;
  /** The answers to the steps. */
  readonly answers: readonly Highlight[];
  /** The summary statistics. */
  readonly highlights: readonly Highlight[];
  /** One sentence for each rule that has no effect on the result. */
  readonly inactiveRules: readonly string[];
  readonly tables: readonly TextTable[];
  /** Distributions as tables. A page with charts may collapse them. */
  readonly histograms: readonly TextTable[];
  /** For a sweep: the resolved matchup of each combination, or only the first if there are many. A long single matchup has no `name`. */
  readonly resolvedMatchups: readonly { readonly name?: string; readonly matchup: string }[];
  readonly notes: readonly string[];
}

export interface Highlight {
  readonly label: string;
  readonly value: string;
  readonly detail?: string;
  /** True if `value` is a sentence, not a number. */
  readonly isSentence?: boolean;
}

/** Splits a highlight's value from its parenthesized confidence interval, which is empty for exact results. */
export function splitHighlightValue({ value, isSentence }: Highlight): [value: string, interval: string] {
  if (isSentence) return [value, ''];
  const [valueText, interval = ''] = value.split(/ (?=\()/);
  return [valueText, interval];
}
