// The output of an engine.
import type { Distribution } from '../../probability/distribution.js';
import type { Interval } from '../../probability/statistics.js';

export interface Solution {
  /** The first is the headline, by which results are ranked and charted. */
  readonly metrics: Readonly<Record<string, Distribution>>;
  readonly chances: Readonly<Record<string, number>>;
  /** Present only if the values are sampled; their confidence intervals are derived from it. */
  readonly sampled?: { readonly runs: number; readonly seed: number };
  /** If the right side has points: the mean wounds that each of its groups loses, divided by the wounds of one of its models. */
  readonly modelEquivalents?: readonly number[];
  /** Called lazily and at most once, so that a sweep does not compute explanations that are never read. */
  explain(): Explanation;
}

export interface Explanation {
  /** The mean at each stage, in order, ignoring the target's size. The last is `damage`, including overkill. */
  readonly stages?: Readonly<Record<string, number>>;
  /** For a stage, the roll needed in a few words: `{ hits: '3+, re-rolling 1s' }`. */
  readonly rolls?: Readonly<Record<string, string>>;
  /** Mean damage in excess of the wounds of the models that took it. */
  readonly overkill?: number;
  /** Rules that are present but have no effect in this matchup. */
  readonly idle?: readonly InactiveRule[];
  /** Assumptions that a reader needs in order to interpret the values. */
  readonly notes?: readonly string[];
  /** The answers to the ruleset's own steps, by step key. */
  readonly answers?: Readonly<Record<string, Answer>>;
  /** With `rounds`: the chance that the target is dead by the end of each. */
  readonly killByRound?: readonly number[];
  /** Mean models slain in each group of the right side, where it has several. Points destroyed follow from it. */
  readonly slainByGroup?: readonly number[];
  readonly tables?: readonly Table[];
  readonly allocation?: readonly AllocationEntry[];
}

/** The target of one attacker, or of part of its weapons. */
export interface AllocationEntry {
  readonly attacker: string;
  /** Present if the attacker's weapons are split. */
  readonly weapons?: string;
  /** Null if no target is in reach. */
  readonly target: string | null;
  /** The labels of the chosen modes. */
  readonly mode?: string;
  /** The best other target if only this entry changes, and the loss in total value. */
  readonly nextBest?: { readonly target: string; readonly cost: number };
}

export interface InactiveRule {
  readonly rule: string;
  /** Completes "idle: …", as in "not at half range". */
  readonly reason: string;
}

export interface Answer {
  readonly question: string;
  /** Null if there is no answer, as when no number of models is enough. */
  readonly value: number | null;
  readonly format: 'percent' | 'number' | 'count';
  readonly interval?: Interval;
  /** The answer as a sentence, if the value alone is not enough. */
  readonly text?: string;
}

/** A sampled value with its 95% confidence interval. */
export interface Estimate {
  readonly value: number;
  readonly interval: Interval;
}

export interface Column {
  readonly name: string;
  /** `gain` and `percentGain` show their sign. */
  readonly format: 'text' | 'count' | 'number' | 'percent' | 'gain' | 'percentGain';
}

/** A table produced by a ruleset or a step. Its first column labels the rows. */
export interface Table {
  readonly title: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly (string | number | Estimate)[])[];
  /**
   * Requests a chart of `columns` against the first column. `bars`: horizontal, grouped. `stacked`: each row's fractions of a whole.
   * `columns`: vertical, for a numeric first column. `line`: the same as lines. `axis` is the title of the value axis.
   */
  readonly chart?: {
    readonly kind: 'bars' | 'stacked' | 'columns' | 'line';
    readonly columns: readonly string[];
    readonly axis: string;
  };
}
