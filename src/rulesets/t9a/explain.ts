// The explanation of a result: the rolls and per-stage means needed to verify it by hand.
import { meanEpsilon } from '../../probability/error-budget.js';
import { formatDice } from '../../../grammar/dice-format.js';
import { computeMean } from '../../probability/dice.js';
import type { Distribution } from '../../probability/distribution.js';
import { countModels } from '../api/matchup.js';
import type { Explanation } from '../api/solution.js';
import { getCommonRolls } from '../shared/explanation-text.js';
import { getInitiativeSteps } from './agility.js';
import { resolveAttack } from './attack.js';
import { hasBreakTests } from './combat-score.js';
import { computeAttackCount, listFullStrikes } from './formation.js';
import { findInactiveRules } from './inactive-rules.js';
import { getTotalHealth, getUnitRule, type AttackProfile, type NinthAgeMatchup, type Model } from './profiles.js';
import {
  getAegisRoll,
  getArmourRoll,
  describeRoll,
  getHitRoll,
  getPlainSpecialRoll,
  getRegenerationRoll,
  getWoundRoll,
} from './rolls.js';

function describeStrikeOrder(matchup: NinthAgeMatchup): string {
  const steps = getInitiativeSteps(matchup, true);
  const strikers = steps.map(({ left, right }) =>
    right.length === 0 ? 'the left side' : left.length === 0 ? 'the right side' : 'both sides',
  );
  if ((['left', 'right'] as const).some(side => steps.filter(step => step[side].length > 0).length > 1)) {
    const labels = steps.map(({ agility, left, right }, index) => {
      const attacks = [...left, ...right];
      if (attacks.every(({ specialAttack }) => specialAttack))
        return `${strikers[index]} with ${agility > 0 ? 'Impact Hits' : 'Stomp Attacks'}`;
      return attacks.some(attack => attack.agility !== undefined) ? `${strikers[index]} at Agility ${agility}` : strikers[index];
    });
    return `Survivors strike in this order: ${labels.join(', then ')}.`;
  }
  if (strikers[0] === 'both sides') return 'Both sides strike at once.';
  return `The ${steps[0].left.length > 0 ? 'left' : 'right'} side strikes first, and the survivors strike back.`;
}

/** The assumptions about which models attack. */
function describeFormations({ kind, left, right }: NinthAgeMatchup): string[] {
  const units = (kind === 'fights' ? [left, right] : [left]).filter(unit => countModels(unit) > 1);
  const formed = units.filter(unit => getUnitRule(unit, 'width') !== undefined);
  return [
    ...(formed.length < units.length
      ? ['Every model attacks, whatever its rank, in a unit without a width such as `5 wide`.']
      : []),
    ...(formed.some(unit => getUnitRule(unit, 'contactWidth') === undefined)
      ? ['The whole front rank is taken to be in contact; `4 in contact` limits it.']
      : []),
  ];
}

export function buildExplanation(matchup: NinthAgeMatchup, lost: Distribution): Explanation {
  const { left, right } = matchup;
  const isFight = matchup.kind === 'fights';
  const { model } = right[0];
  const stages = computeStageMeans(matchup, isFight ? 1 : (matchup.steps.rounds ?? 1));
  const rolls = listFullStrikes(left, right, true).map(({ attack }) => describeRolls(attack, model));
  const excessDamage = stages.damage - lost.mean;
  const isUnbounded = model.health !== undefined && getTotalHealth(right[0], isFight) === Infinity;
  return {
    stages,
    rolls: getCommonRolls(rolls, 'by attack'),
    overkill:
      isFight || right.length > 1 || model.health === undefined
        ? undefined
        : excessDamage < meanEpsilon * (1 + lost.mean)
          ? 0
          : excessDamage,
    idle: findInactiveRules(matchup),
    notes: [
      ...(isUnbounded ? ['The target has no count, so it has as many models as it takes.'] : []),
      ...(right.length > 1 ? ['The groups fall in the order written, characters last. The stages are against the first.'] : []),
      ...(isFight ? [`${describeStrikeOrder(matchup)} The stages are one round of the left side at full strength.`] : []),
      ...describeFormations(matchup),
      ...(hasBreakTests(matchup)
        ? ['The units fight front to front, and the fight ends when one breaks. Pursuit is not modelled.']
        : []),
    ],
  };
}

function computeStageMeans({ left, right }: NinthAgeMatchup, rounds: number): Record<string, number> {
  const [{ model }] = right;
  const stages = { attacks: 0, hits: 0, wounds: 0, unsaved: 0, damage: 0 };
  for (const isFirstRound of [true, false]) {
    for (const strike of listFullStrikes(left, right, isFirstRound)) {
      const { attack } = strike;
      const attackCount = (isFirstRound ? 1 : rounds - 1) * computeAttackCount(strike).mean;
      const { hits, wounds, unsaved } = resolveAttack(attack, model);
      stages.attacks += attackCount;
      stages.hits += attackCount * hits;
      stages.wounds += attackCount * wounds;
      stages.unsaved += attackCount * unsaved.mean;
      stages.damage += attackCount * unsaved.mean * computeMean(attack.multipleWounds ?? 1);
    }
  }
  return stages;
}

function describeRolls(attack: AttackProfile, model: Model): Record<string, string> {
  const [special] = Object.entries({
    aegis: getAegisRoll,
    regeneration: getRegenerationRoll,
    'special save': getPlainSpecialRoll,
  })
    .map(([name, getRoll]) => [name, getRoll(attack, model)] as const)
    .sort(([, a], [, b]) => b.successProbability - a.successProbability);
  const saves = [['save', getArmourRoll(attack, model)] as const, special].filter(
    ([, { successProbability }]) => successProbability > 0,
  );
  return {
    hits: describeRoll(getHitRoll(attack, model)),
    wounds: describeRoll(getWoundRoll(attack, model)),
    unsaved: saves.map(([name, roll]) => `${name} ${describeRoll(roll)}`).join('; ') || 'no save',
    damage: formatDice(attack.multipleWounds ?? 1),
  };
}
