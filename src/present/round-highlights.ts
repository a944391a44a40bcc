// The headline of a `rounds` question: the median round in which the target is destroyed.
import type { Result } from '../language/index.js';
import { errorBudget } from '../probability/error-budget.js';
import { formatPercent, formatTruncatedList } from './format.js';
import type { NamedResult } from './sweep-layout.js';
import type { Highlight } from './view-model.js';

/** The first one-based round whose cumulative probability is at least 0.5, or Infinity if there is none. */
function findMedianRound(killByRound: readonly number[]): number {
  return killByRound.findIndex(probability => probability >= 0.5 - errorBudget) + 1 || Infinity;
}

function formatMedianRound(killByRound: readonly number[]): string {
  const round = findMedianRound(killByRound);
  return round === Infinity ? `After round ${killByRound.length}` : `Round ${round}`;
}

/** Empty unless the result has at least two rounds. */
export function createRoundHighlights({ killByRound }: Result): Highlight[] {
  if (!killByRound || killByRound.length < 2) return [];
  const round = findMedianRound(killByRound);
  const formatChanceByRound = (roundNumber: number): string =>
    `${formatPercent(killByRound[roundNumber - 1], 0)} by round ${roundNumber}`;
  const detail =
    round === Infinity
      ? `if at all; ${formatChanceByRound(killByRound.length)}`
      : `the median; ${[round - 1, round].filter(Boolean).map(formatChanceByRound).join(', ')}`;
  return [{ label: 'Target falls', value: formatMedianRound(killByRound), detail }];
}

/** The earliest and the latest median round, each with the results that have it. Empty unless all have the same two or more rounds. */
export function createSweepRoundHighlights(namedResults: readonly NamedResult[]): Highlight[] {
  const roundCount = namedResults[0].result.killByRound?.length ?? 0;
  if (roundCount < 2 || namedResults.some(({ result }) => result.killByRound?.length !== roundCount)) return [];
  const rounds = namedResults.map(({ result }) => findMedianRound(result.killByRound!));
  const createHighlight = (label: string, round: number): Highlight => {
    const tiedResults = namedResults.filter((_, index) => rounds[index] === round);
    const names = tiedResults.length === rounds.length ? 'all alike' : formatTruncatedList(tiedResults.map(({ name }) => name));
    return { label, value: formatMedianRound(tiedResults[0].result.killByRound!), detail: `the median for ${names}` };
  };
  const [earliest, latest] = [Math.min(...rounds), Math.max(...rounds)];
  return earliest === latest
    ? [createHighlight('Target falls', earliest)]
    : [createHighlight('Target falls, soonest', earliest), createHighlight('Target falls, latest', latest)];
}
