// Rejects matchups that are invalid or exceed the solver's limits.
import { throwDiagnostic } from '../../base/diagnostic.js';
import { checkLimit, limits } from '../../base/limits.js';
import { getBounds } from '../../probability/dice-bounds.js';
import { countModels, getRuleSpan } from '../api/matchup.js';
import type { MetricKeys } from '../api/ruleset.js';
import { getInitiativeSteps, listAgilities } from './agility.js';
import { hasBreakTests, hasDiscipline } from './combat-score.js';
import { getHitModifier } from './rolls.js';
import {
  getTotalHealth,
  getUnitHealth,
  getUnitRule,
  type AttackProfile,
  type NinthAgeMatchup,
  type ModelGroup,
} from './profiles.js';

const maxMixedUnitHealth = 5_000;
const maxFightSteps = 2_000_000_000;
const maxFightHealth = 1_000;

/** Each attack roll is given either directly or as a pair of characteristics. */
const rollSpecifications = [
  { roll: 'hit', attackerKey: 'offence', attackerLabel: 'Off', targetKey: 'defence', targetLabel: 'Def' },
  { roll: 'wound', attackerKey: 'strength', attackerLabel: 'Str', targetKey: 'resilience', targetLabel: 'Res' },
] as const;

export function validateMatchup(matchup: NinthAgeMatchup): MetricKeys {
  const { left, right, span } = matchup;
  const isFight = matchup.kind === 'fights';
  const groupWithoutAttacks = left.find(({ attacks }) => attacks.length === 0);
  if (groupWithoutAttacks)
    throwDiagnostic(
      'missing',
      groupWithoutAttacks.span,
      'This group has no attacks.',
      'Give it some, such as `10 attacks hit 3+ wound 4+`.',
    );
  for (const unit of [left, right]) validateFormation(unit);
  const maxDamageDealt = validateSide(left, right, matchup);
  if (isFight) {
    validateFight(matchup, maxDamageDealt, validateSide(right, left, matchup));
    const keys = { metrics: ['slain', 'damage', 'lost', 'damageTaken'], chances: ['kill', 'death'] };
    return hasBreakTests(matchup)
      ? { metrics: [...keys.metrics, 'combatScore'], chances: [...keys.chances, 'break', 'flee', 'winCombat'] }
      : keys;
  }
  if (right.length > 1) {
    const unboundedGroup = right.find(group => getTotalHealth(group) === Infinity);
    if (unboundedGroup)
      throwDiagnostic(
        'missing',
        unboundedGroup.span,
        'In a unit of several groups, each needs a count and HP.',
        'Write it like `5 x HP1`.',
      );
    const health = getUnitHealth(right, false);
    checkLimit(health, maxMixedUnitHealth, 'Health Points in a unit of several groups', span, 'Use a smaller target.');
  }
  return {
    metrics: right[0].model.health === undefined ? ['damage'] : ['slain', 'damage'],
    chances: getTotalHealth(right[0]) < Infinity ? ['kill'] : [],
  };
}

/** Returns the maximum damage that `attackers` can deal in one round. */
function validateSide(
  attackers: readonly ModelGroup[],
  targets: readonly ModelGroup[],
  { span, steps: { rounds = 1 } }: NinthAgeMatchup,
): number {
  for (const target of targets) {
    if (target.model.save !== undefined && target.model.armour !== undefined)
      throwDiagnostic(
        'contradiction',
        getRuleSpan(target, 'save'),
        'The armour save is given both ways, by `save` and by `Arm`.',
        'Keep one.',
      );
  }
  let attacks = 0,
    damage = 0;
  for (const group of attackers) {
    for (const attack of group.attacks) {
      validateRolls(attack, group, targets);
      const maxAttacks = (group.count ?? 1) * Math.max(1, getBounds(attack.attacks ?? 1)[1] + (attack.extraAttacks ?? 0));
      attacks += maxAttacks;
      damage += maxAttacks * (attack.fury ? 2 : 1) * getBounds(attack.multipleWounds ?? 1)[1];
    }
  }
  checkLimit(rounds * attacks, limits.dice, 'attacks in a matchup', span, 'Use fewer models, attacks or rounds.');
  checkLimit(rounds * damage, limits.outcomes, 'outcomes in a distribution', span, 'Use fewer attacks or Multiple Wounds.');
  return damage;
}

function validateRolls(attack: AttackProfile, group: ModelGroup, targets: readonly ModelGroup[]): void {
  const { hit } = attack;
  const toHit = Math.min(...targets.map(({ model }) => getHitModifier(attack, model)));
  if (typeof hit === 'number' && hit - toHit > 6) {
    const cause = `\`hit ${hit}+\` with ${toHit} to hit needs ${hit - toHit}+, and shooting that needs more than 6+ is not modelled.`;
    throwDiagnostic(
      'not-modelled',
      getRuleSpan(group, 'toHit'),
      cause,
      'In melee a 6 always hits: write `hit 6+` without the modifier, or use `Off`.',
    );
  }
  for (const { roll, attackerKey, attackerLabel, targetKey, targetLabel } of rollSpecifications) {
    if (attack[roll] !== undefined && attack[attackerKey] !== undefined) {
      const cause = `The roll to ${roll} is given both ways, by \`${roll}\` and by \`${attackerLabel}\`.`;
      throwDiagnostic(
        'contradiction',
        getRuleSpan(group, roll),
        cause,
        `Keep one, or add \`without ${attackerLabel}\` after a name.`,
      );
    }
    if (attack[roll] !== undefined) continue;
    if (attack[attackerKey] === undefined)
      throwDiagnostic(
        'missing',
        group.span,
        `This attack has no roll to ${roll}.`,
        `Add \`${roll} 4+\`, or \`${attackerLabel}4\`.`,
      );
    const incompleteTarget = targets.find(({ model }) => model[targetKey] === undefined);
    if (incompleteTarget) {
      const cause = `This target has no \`${targetLabel}\` to compare with \`${attackerLabel}\` for the roll to ${roll}.`;
      throwDiagnostic('missing', incompleteTarget.span, cause, `Add it, as in \`${targetLabel}3\`.`);
    }
  }
}

function validateFormation(unit: readonly ModelGroup[]): void {
  if (unit.length === 1) return;
  for (const key of ['width', 'contactWidth'] as const) {
    const other = unit.find(({ model }) => model[key] !== undefined && model[key] !== getUnitRule(unit, key));
    if (other)
      throwDiagnostic(
        'contradiction',
        getRuleSpan(other, key),
        'The groups of one unit have different widths.',
        'Give the width once.',
      );
  }
}

function validateBreakTests({ left, right }: NinthAgeMatchup): void {
  for (const unit of [left, right]) {
    const [{ span }] = unit;
    if (!hasDiscipline(unit))
      throwDiagnostic('missing', span, 'Only the other side has a Discipline.', 'Add one here too, as in `Dis7`.');
    if (countModels(unit) > 1 && getUnitRule(unit, 'width') === undefined)
      throwDiagnostic('missing', span, "Combat score depends on this unit's ranks.", 'Add its width, as in `5 wide`.');
  }
}

function validateFight(matchup: NinthAgeMatchup, maxDamageDealt: number, maxDamageTaken: number): void {
  const { left, right, span } = matchup;
  const groups = [...left, ...right];
  const hasAgility = listAgilities(groups.flatMap(({ attacks }) => attacks)).length > 0;
  for (const group of groups) {
    if (group.newActivation)
      throwDiagnostic('not-modelled', group.span, 'A fight is between two units.', 'Join these groups with `and`.');
    if (group.model.health === undefined)
      throwDiagnostic('missing', group.span, 'This unit needs its HP, to know when it stops fighting.', 'Add it, as in `HP1`.');
    if (hasAgility && group.attacks.some(({ agility, specialAttack }) => agility === undefined && !specialAttack)) {
      if (listAgilities(group.attacks).length === 0)
        throwDiagnostic('missing', group.span, 'Only the other side has an Agility.', 'Add one here too, as in `Agi3`.');
      throwDiagnostic(
        'missing',
        group.span,
        'These attacks differ in Agility, and one has none.',
        'Give each its own, as in `Agi3`.',
      );
    }
  }
  if (hasBreakTests(matchup)) validateBreakTests(matchup);

  const [own, other] = [left, right].map(unit => getUnitHealth(unit, true) + 1);
  checkLimit(Math.max(own, other) - 1, maxFightHealth, 'Health Points on a side of a fight', span, 'Use smaller units.');
  const [dealtOutcomes, takenOutcomes] = [Math.min(maxDamageDealt + 1, other), Math.min(maxDamageTaken + 1, own)];
  const steps = getInitiativeSteps(matchup, false);
  const stepCosts = steps.map(step => (step.left.length > 0 ? dealtOutcomes : 1) * (step.right.length > 0 ? takenOutcomes : 1));
  const sumCosts = (costs: readonly number[]): number => costs.reduce((sum, cost) => sum + cost, 0);
  // In the first round, the states stay sparse until a side has struck twice.
  const strikesTwice = (['left', 'right'] as const).some(side => steps.filter(step => step[side].length > 0).length > 1);
  const firstRoundCost = strikesTwice ? sumCosts(stepCosts.slice(1)) : 0;
  // With Break Tests, each diagonal of the states is propagated separately. Against a mixed unit, each state needs its own chain.
  const laterRoundCost = hasBreakTests(matchup)
    ? sumCosts(stepCosts) * Math.max(dealtOutcomes, takenOutcomes) + 3 * (own + other)
    : sumCosts(stepCosts);
  const chainCost =
    groups.length > 2 && (steps.length > 1 || matchup.steps.rounds! > 1)
      ? Math.max(maxDamageDealt, maxDamageTaken) * Math.max(own, other)
      : 0;
  const laterRounds = (matchup.steps.rounds ?? 1) - 1;
  checkLimit(own * other * (firstRoundCost + laterRounds * laterRoundCost + chainCost), maxFightSteps, 'steps in a fight', span);
}
