// Combat score and the Break Test at the end of a round.
import { heights, lineFormationWidth } from './formation.js';
import { getSlainByGroup, getUnitRule, type Model, type ModelGroup, type NinthAgeMatchup } from './profiles.js';

const maxRankBonus = 3;

/** What the survivors of a unit contribute to the result of a round. */
export interface UnitStanding {
  readonly isDestroyed: boolean;
  readonly fullRanks: number;
  /** The combat score from ranks, standards and modifiers. */
  readonly staticScore: number;
  /** Infinity if the unit is Unbreakable. */
  readonly discipline: number;
  readonly isStubborn: boolean;
  readonly rerollsTests: boolean;
}

export function hasDiscipline(unit: readonly ModelGroup[]): boolean {
  return (getUnitRule(unit, 'discipline') ?? getUnitRule(unit, 'unbreakable')) !== undefined;
}

/** A fight has combat scores and Break Tests if its units have a Discipline. */
export function hasBreakTests({ kind, left, right }: NinthAgeMatchup): boolean {
  return kind === 'fights' && (hasDiscipline(left) || hasDiscipline(right));
}

export function countSurvivors(unit: readonly ModelGroup[], lost: number): number[] {
  return getSlainByGroup(unit, lost, true).map((slain, index) => (unit[index].count ?? 1) - slain);
}

export function getStanding(unit: readonly ModelGroup[], lost: number): UnitStanding {
  const modelCounts = countSurvivors(unit, lost);
  const modelCount = modelCounts.reduce((sum, count) => sum + count, 0);
  const models = unit.filter((_, index) => modelCounts[index] > 0).map(({ model }) => model);
  const hasRule = (key: keyof Model): boolean => models.some(model => model[key] !== undefined);
  const width = getUnitRule(unit, 'width') ?? 1;
  const { fullRankSize } = heights[getUnitRule(unit, 'height') ?? 'standard'];
  const fullRanks = width < fullRankSize ? 0 : Math.floor(modelCount / width) + Number(modelCount % width >= fullRankSize);
  const rankBonus = width >= lineFormationWidth ? 0 : Math.min(maxRankBonus, Math.max(0, fullRanks - 1));
  const modifier = models.findLast(({ extraCombatScore }) => extraCombatScore)?.extraCombatScore ?? 0;
  const disciplines = models.map(({ discipline, extraDiscipline = 0 }) =>
    Math.min(10, (discipline ?? -Infinity) + extraDiscipline),
  );
  return {
    isDestroyed: modelCount === 0,
    fullRanks,
    staticScore: rankBonus + Number(hasRule('standardBearer')) + Number(hasRule('battleStandard')) + modifier,
    discipline: hasRule('unbreakable')
      ? Infinity
      : hasRule('discipline')
        ? Math.max(...disciplines)
        : (getUnitRule(unit, 'discipline') ?? 0),
    isStubborn: hasRule('stubborn'),
    rerollsTests: hasRule('rerollDiscipline') || hasRule('battleStandard'),
  };
}

/** The probability that `loser` fails its Break Test after losing by `margin`. It passes if 2D6 is at most its Discipline. */
export function getBreakProbability(loser: UnitStanding, winner: UnitStanding, margin: number): number {
  const isSteadfast = loser.fullRanks > winner.fullRanks;
  const highestPass = loser.discipline - (isSteadfast || loser.isStubborn ? 0 : margin);
  let failureCount = 0;
  for (let total = Math.max(2, highestPass + 1); total <= 12; total++) failureCount += 6 - Math.abs(total - 7);
  return (failureCount / 36) ** (loser.rerollsTests ? 2 : 1);
}
