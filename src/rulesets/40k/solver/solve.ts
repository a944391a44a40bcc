// Solves a 40k matchup: the entry point of the solver.
import { LimitExceededError } from '../../../probability/arrays.js';
import type { StateVector } from '../../../probability/markov-chain.js';
import type { Distribution } from '../../../probability/distribution.js';
import { hasWeapon } from '../../api/matchup.js';
import type { StatementCache } from '../../api/statement-cache.js';
import type { Explanation, Solution } from '../../api/solution.js';
import { mixCountsOverCharge, mixKillsOverCharge, mixStatesOverCharge } from './charge.js';
import type { Edition } from '../rules/edition.js';
import { getTargetContext } from './target-context.js';
import { buildExplanation } from '../explain/explanation.js';
import { computeExtremeStates, type ExtremeStates } from './extremes.js';
import { solveFight, solveHazardousShooting, type RoundResults } from './fight.js';
import { countFailuresByRound, createBearerUnit } from './hazardous.js';
import { UnitLosses } from './losses.js';
import { hasHazardousWeapon, type Wh40kMatchup } from '../rules/profiles.js';
import { createAttackingUnits, getChargeProbability, solveRounds } from './rounds.js';
import type { TargetUnit } from '../allocation/unit.js';

export function solveMatchup(matchup: Wh40kMatchup, edition: Edition, cache: StatementCache): Solution {
  const {
    left,
    right,
    steps: { rounds = 1 },
  } = matchup;
  const targetContext = getTargetContext(left, right, matchup, edition, cache);
  const { unit } = targetContext;
  const bearerUnit = createBearerUnit(matchup, edition);
  // Overkill on a mixed unit normally needs a second pass. With Devastating Wounds a pass is expensive, so track it in this one.
  const tracksOverkill =
    matchup.kind === 'vs' && !bearerUnit && right.length > 1 && hasWeapon(left, weapon => weapon.devastatingWounds);
  const activations = createAttackingUnits(left, targetContext, tracksOverkill);
  const createLosses = (target: TargetUnit, states: StateVector, [worst, best]: ExtremeStates): UnitLosses =>
    new UnitLosses(target, states, [getChargeProbability(matchup) === 1 ? worst : 0, best]);

  const fightSolution =
    matchup.kind === 'fights'
      ? solveFight(matchup, targetContext, getTargetContext(right, left, matchup, edition, cache))
      : undefined;
  const { rightByRound, failuresByRound }: RoundResults =
    fightSolution ??
    (bearerUnit
      ? solveHazardousShooting(matchup, bearerUnit, targetContext)
      : { rightByRound: solveRounds(activations, rounds, unit.stateCount + Number(tracksOverkill)) });
  const finalStates = mixStatesOverCharge(matchup, rightByRound);
  const losses = createLosses(
    unit,
    tracksOverkill ? finalStates.subarray(0, -1) : finalStates,
    fightSolution?.rightExtremes ?? computeExtremeStates(activations, rounds, unit, finalStates),
  );
  const getKillByRound = (): number[] => rightByRound.map(states => (unit.size === 'counted' ? states[unit.stateCount - 1] : 0));

  const isSingleModel = unit.size === 'counted' && unit.counts.length === 1 && unit.counts[0] === 1;
  const metrics: Record<string, Distribution> =
    unit.size === 'pool'
      ? { damage: losses.wounds }
      : isSingleModel
        ? { damage: losses.wounds, slain: losses.models }
        : { slain: losses.models, damage: losses.wounds };
  const chances: Record<string, number> = unit.size === 'counted' ? { kill: losses.destroyedProbability } : {};
  if (fightSolution) {
    const attackerLosses = createLosses(
      fightSolution.leftUnit,
      mixStatesOverCharge(matchup, fightSolution.leftByRound),
      fightSolution.leftExtremes,
    );
    Object.assign(metrics, { lost: attackerLosses.models, damageTaken: attackerLosses.wounds });
    chances.death = attackerLosses.destroyedProbability;
  }
  if (unit.size !== 'pool' && unit.hasCharacter) chances.character = losses.characterSlainProbability;
  if (unit.size !== 'pool' && unit.models.some(({ deadlyDemise }) => deadlyDemise !== undefined)) metrics.demise = losses.demise;
  if (hasHazardousWeapon(left))
    metrics.hazardous = mixCountsOverCharge(matchup, failuresByRound ?? countFailuresByRound(left, getKillByRound(), edition));

  const killByRound = matchup.steps.rounds && unit.size === 'counted' ? mixKillsOverCharge(matchup, getKillByRound()) : undefined;
  const slainByGroup = right.length > 1 && right[0].points !== undefined ? losses.meanSlainByGroup : undefined;
  // The closure captures only small values, because a sweep retains the solution of every point.
  return {
    metrics,
    chances,
    modelEquivalents: right[0].points !== undefined && unit.size !== 'pool' ? losses.meanModelEquivalents : undefined,
    explain: createExplainer(matchup, edition, metrics.damage, {
      killByRound,
      slainByGroup,
      overkill: tracksOverkill ? finalStates[unit.stateCount] : undefined,
    }),
  };
}

function createExplainer(
  matchup: Wh40kMatchup,
  edition: Edition,
  damage: Distribution,
  precomputed: Explanation,
): Solution['explain'] {
  return () => {
    try {
      return buildExplanation(matchup, edition, damage.mean, precomputed);
    } catch (error) {
      // The results are already computed, so exceeding a limit here omits only the explanation.
      if (error instanceof LimitExceededError) return { ...precomputed, notes: [`The stages are left out. ${error.message}`] };
      throw error;
    }
  };
}
