/** A lexicographic score: the objective, then a tie-breaker. Higher is better. */
export type Score = readonly [primary: number, secondary: number];

/** Relative tolerance, so that rounding error does not break a tie. */
const tolerance = 1e-13;

export function isBetterScore(primary: number, secondary: number, bestPrimary: number, bestSecondary: number): boolean {
  const margin = tolerance * (1 + Math.abs(primary));
  return (
    primary > bestPrimary + margin ||
    (primary > bestPrimary - margin && secondary > bestSecondary + tolerance * (1 + Math.abs(secondary)))
  );
}

/** Returns the first option with the best score. */
export function selectBest<T extends { readonly score: Score }>(options: readonly T[]): T {
  return options.reduce((best, option) => (isBetterScore(...option.score, ...best.score) ? option : best));
}
