// Text helpers for the games' explanations.

export function formatPercent(probability: number): string {
  return `${Number((100 * probability).toFixed(2))}%`;
}

/** The roll if all of `rolls` are equal, otherwise `fallback`. */
export function getCommonRoll(rolls: readonly string[], fallback: string): string {
  return rolls.every(roll => roll === rolls[0]) ? rolls[0] : fallback;
}

/** `getCommonRoll` for each stage of several weapons. */
export function getCommonRolls(weapons: readonly Readonly<Record<string, string>>[], fallback: string): Record<string, string> {
  const getStageRolls = (stage: string): string[] => weapons.map(rolls => rolls[stage]);
  return Object.fromEntries(Object.keys(weapons[0] ?? {}).map(stage => [stage, getCommonRoll(getStageRolls(stage), fallback)]));
}

/** Three decimals, or two significant digits below 0.01. */
export function formatRounded(value: number): string {
  return String(Number(Math.abs(value) < 0.01 ? value.toPrecision(2) : value.toFixed(3)));
}
