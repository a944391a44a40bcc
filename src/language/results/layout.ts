// How the steps of a statement arrange and chart its results.

export const plotKinds = [
  'distribution',
  'atLeast',
  'atMost',
  'cumulative',
  'funnel',
  'rounds',
  'bar',
  'line',
  'heatmap',
] as const;
export type PlotKind = (typeof plotKinds)[number];

export interface Plot {
  /** A key as for `Question.figure`. */
  readonly figure?: string;
  readonly kind?: PlotKind;
}

export interface QuestionLayout {
  /** The key of the statistic that `sort` ranks by. */
  readonly sortKey?: string;
  readonly weights?: readonly number[];
  /** The weights apply to the first axis, which is then shown last. Without `weights` they are equal. */
  readonly weighsFirstAxis?: boolean;
  readonly plots: readonly Plot[];
}
