// Solves a matchup of The 9th Age.
import type { Distribution } from '../../probability/distribution.js';
import type { Explanation, Solution, Table } from '../api/solution.js';
import { buildExplanation } from './explain.js';
import { solveFight, type BreakTests } from './fight.js';
import { computeLossesByRound } from './losses.js';
import { getCasualtyOrder, resolveMatchup } from './resolve.js';
import { getSlainByGroup, getTotalHealth, getUnitHealth, type NinthAgeMatchup, type ModelGroup } from './profiles.js';

function computeSlainDistribution(groups: readonly ModelGroup[], lost: Distribution, isFight: boolean): Distribution {
  if (groups.length > 1)
    return lost.map(points => getSlainByGroup(groups, points, isFight).reduce((sum, models) => sum + models));
  const healthPerModel = groups[0].model.health!;
  return healthPerModel === 1 ? lost : lost.map(points => Math.floor(points / healthPerModel));
}

/** The groups lose Health Points in order, so a group's losses are the difference of two truncated means. */
function computeModelEquivalents(groups: readonly ModelGroup[], lost: Distribution, isFight: boolean): number[] {
  let totalHealth = 0;
  return groups.map(group => {
    const previousMean = lost.clampMax(totalHealth).mean;
    totalHealth += getTotalHealth(group, isFight);
    return (lost.clampMax(totalHealth).mean - previousMean) / group.model.health!;
  });
}

function createBreakTable({ breaksByRound }: BreakTests): Table {
  const columns = ['Target breaks', 'Own unit breaks'];
  return {
    title: 'Break Tests failed in each round',
    columns: [{ name: 'Round', format: 'count' }, ...columns.map(name => ({ name, format: 'percent' as const }))],
    rows: breaksByRound.map(({ left, right }, index) => [index + 1, right, left]),
    chart: { kind: 'columns', columns, axis: 'Chance' },
  };
}

export function solveMatchup(writtenMatchup: NinthAgeMatchup): Solution {
  const matchup = resolveMatchup(writtenMatchup);
  const { left, right } = matchup;
  const isFight = matchup.kind === 'fights';
  const fightResult = isFight ? solveFight(matchup) : undefined;
  const lostByRound = fightResult?.rightByRound ?? computeLossesByRound(matchup);
  const damage = lostByRound[lostByRound.length - 1];
  const health = getUnitHealth(right, isFight);
  const healthPerModel = right[0].model.health;

  const slain = healthPerModel === undefined ? undefined : computeSlainDistribution(right, damage, isFight);
  const metrics: Record<string, Distribution> = !slain
    ? { damage }
    : health === healthPerModel
      ? { damage, slain }
      : { slain, damage };
  const chances: Record<string, number> = health < Infinity ? { kill: damage.getProbability(health) } : {};
  if (fightResult) {
    metrics.lost = computeSlainDistribution(left, fightResult.left, true);
    metrics.damageTaken = fightResult.left;
    chances.death = fightResult.left.getProbability(getUnitHealth(left, true));
  }
  const breakTests = fightResult?.breakTests;
  if (breakTests) {
    metrics.combatScore = breakTests.scoreDifference;
    chances.break = breakTests.breaksByRound.reduce((sum, breaks) => sum + breaks.right, chances.kill);
    chances.flee = breakTests.breaksByRound.reduce((sum, breaks) => sum + breaks.left, chances.death);
    chances.winCombat = breakTests.firstRoundWin;
  }
  const killByRound =
    matchup.steps.rounds && health < Infinity ? lostByRound.map(lost => Math.min(1, lost.getProbability(health))) : undefined;
  const casualtyOrder = getCasualtyOrder(writtenMatchup.right);
  const hasPoints = slain && right[0].points !== undefined;
  const modelEquivalents = hasPoints ? toWrittenOrder(computeModelEquivalents(right, damage, isFight), casualtyOrder) : undefined;
  const tables = breakTests && lostByRound.length > 1 ? [createBreakTable(breakTests)] : undefined;
  return {
    metrics,
    chances,
    modelEquivalents,
    explain: createExplainer(matchup, damage, casualtyOrder, { killByRound, tables }),
  };
}

function toWrittenOrder(values: readonly number[], casualtyOrder: readonly number[]): number[] {
  return values.map((_, index) => values[casualtyOrder.indexOf(index)]);
}

function computeSlainByGroup({ kind, right }: NinthAgeMatchup, lost: Distribution): number[] {
  const means = right.map(() => 0);
  lost.forEach((points, probability) =>
    getSlainByGroup(right, points, kind === 'fights').forEach((models, i) => (means[i] += probability * models)),
  );
  return means;
}

/** A separate function, so that the closure retained by each sweep point does not capture every round's distribution. */
function createExplainer(
  matchup: NinthAgeMatchup,
  damage: Distribution,
  casualtyOrder: readonly number[],
  roundResults: Explanation,
): Solution['explain'] {
  return () => ({
    ...buildExplanation(matchup, damage),
    ...roundResults,
    slainByGroup: casualtyOrder.length > 1 ? toWrittenOrder(computeSlainByGroup(matchup, damage), casualtyOrder) : undefined,
  });
}
