// The d6 test with re-rolls that the wargames share.

/** Which first results are re-rolled. The second result is final. */
export type Reroll = 'ones' | 'fails' | 'non-crits' | 'successes';

/** Thresholds on the unmodified die. 7 means never. */
export interface D6Test {
  readonly need: number;
  /** A critical succeeds whatever `need` is. */
  readonly critical?: number;
  readonly reroll?: Reroll;
}

export interface D6Probabilities {
  readonly fail: number;
  /** Successes that are not critical. */
  readonly normal: number;
  readonly critical: number;
  /** The part of `fail` that was not re-rolled, and so is eligible for a single re-roll. */
  readonly firstFail: number;
}

export function computeD6Probabilities({ need, critical = 7, reroll }: D6Test): D6Probabilities {
  const criticals = 7 - critical;
  const normals = Math.max(0, critical - Math.max(1, need));
  const fails = 6 - criticals - normals;
  const rerolledFails = reroll === 'ones' ? Math.min(1, fails) : reroll === 'fails' || reroll === 'non-crits' ? fails : 0;
  const rerolledNormals = reroll === 'non-crits' || reroll === 'successes' ? normals : 0;
  const rerolledCriticals = reroll === 'successes' ? criticals : 0;
  const rerolledFaces = rerolledFails + rerolledNormals + rerolledCriticals;
  return {
    fail: (6 * (fails - rerolledFails) + rerolledFaces * fails) / 36,
    normal: (6 * (normals - rerolledNormals) + rerolledFaces * normals) / 36,
    critical: (6 * (criticals - rerolledCriticals) + rerolledFaces * criticals) / 36,
    firstFail: (fails - rerolledFails) / 6,
  };
}

const rerollDescriptions: Record<Reroll, string> = {
  ones: '1s',
  fails: 'fails',
  'non-crits': 'all but criticals',
  successes: 'successes',
};

/** "3+, critical 5+, re-rolling 1s" */
export function describeD6({ need, critical = 7, reroll }: D6Test): string {
  const lowestSuccess = Math.min(need, critical);
  if (lowestSuccess > 6) return 'none';
  return [
    `${lowestSuccess}+`,
    ...(critical < 6 ? [`critical ${critical}+`] : []),
    ...(reroll ? [`re-rolling ${rerollDescriptions[reroll]}`] : []),
  ].join(', ');
}

/** The spellings of each re-roll mode, for a choice value type. */
export const rerollSpellings: Record<Reroll, string[]> = {
  ones: ['1s', 'ones'],
  fails: ['fails', 'failed', 'failures', 'misses', 'all'],
  'non-crits': ['non-crits', 'non-criticals', 'noncrits'],
  successes: ['successes', 'successful'],
};
