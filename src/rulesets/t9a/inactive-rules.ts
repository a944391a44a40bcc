// The rules that are present but have no effect in a matchup.
import type { InactiveRule } from '../api/solution.js';
import { hasBreakTests } from './combat-score.js';
import { canStomp } from './formation.js';
import { getUnitRule, type AttackProfile, type Model, type ModelGroup, type NinthAgeMatchup } from './profiles.js';
import { getAegisRoll, getArmourRoll, getHitRoll, getPlainSpecialRoll, getRegenerationRoll, getWoundRoll } from './rolls.js';
import { breakTestRules } from './words/unit.js';

export function findInactiveRules(matchup: NinthAgeMatchup): InactiveRule[] {
  const { kind, left, right } = matchup;
  const reason = kind === 'fights' ? 'neither unit has a `Dis`' : 'Break Tests are taken only in `fights`';
  const inactiveRules = [
    ...findInactiveAttackRules(left, right),
    ...(kind === 'fights' ? findInactiveAttackRules(right, left) : []),
    ...(hasBreakTests(matchup) ? [] : breakTestRules)
      .filter(({ key }) => getUnitRule([...left, ...right], key as keyof Model) !== undefined)
      .map(({ name }) => ({ rule: name, reason })),
  ];
  return [...new Map(inactiveRules.map(entry => [entry.rule, entry])).values()];
}

/** A rule is inactive if it is present but has no effect in any pair of attack and target. */
function findInactiveAttackRules(attackers: readonly ModelGroup[], targets: readonly ModelGroup[]): InactiveRule[] {
  const pairs = attackers.flatMap(({ attacks }) => attacks.flatMap(attack => targets.map(({ model }) => ({ attack, model }))));
  const checkRule = (
    rule: string,
    key: keyof (AttackProfile & Model),
    hasEffect: (a: AttackProfile, m: Model) => unknown,
    reason: string,
  ): InactiveRule[] => {
    const pairsWithRule = pairs.filter(
      ({ attack, model }) => (attack[key as keyof AttackProfile] ?? model[key as keyof Model]) !== undefined,
    );
    return pairsWithRule.length > 0 && !pairsWithRule.some(({ attack, model }) => hasEffect(attack, model))
      ? [{ rule, reason }]
      : [];
  };
  const getHitSixProbability = (attack: AttackProfile, model: Model): number => getHitRoll(attack, model).naturalSixProbability;
  const getWoundSixProbability = (attack: AttackProfile, model: Model): number =>
    getWoundRoll(attack, model).naturalSixProbability;
  const getSpecialSaveSixProbability = (attack: AttackProfile, model: Model): number =>
    [getAegisRoll, getRegenerationRoll, getPlainSpecialRoll].reduce(
      (sum, getRoll) => sum + getRoll(attack, model).naturalSixProbability,
      0,
    );
  const usesSkills = ({ offence }: AttackProfile): boolean => offence !== undefined;
  const hasSpecialAttack = (kind: string): boolean => pairs.some(({ attack }) => attack.specialAttack === kind);
  return [
    ...checkRule('Poison', 'poison', getHitSixProbability, 'no die is rolled to hit'),
    ...checkRule('Poison', 'poisonThreshold', getHitSixProbability, 'no die is rolled to hit'),
    ...checkRule('Hatred', 'hatred', getHitSixProbability, 'no die is rolled to hit'),
    ...checkRule('Lightning Reflexes', 'lightningReflexes', getHitSixProbability, 'no die is rolled to hit'),
    ...checkRule('Parry', 'parry', usesSkills, 'the roll to hit is given directly'),
    ...checkRule('Offensive Skill modifier', 'extraOffence', usesSkills, 'the roll to hit is given directly'),
    ...checkRule('Defensive Skill modifier', 'extraDefence', usesSkills, 'the roll to hit is given directly'),
    ...checkRule(
      'Resilience modifier',
      'extraResilience',
      ({ strength }) => strength !== undefined,
      'the roll to wound is given directly',
    ),
    ...checkRule('Agility modifier', 'extraAgility', ({ agility }) => agility !== undefined, 'the attack has no `Agi`'),
    ...checkRule('Fight in Extra Rank', 'extraRanks', () => getUnitRule(attackers, 'width'), 'the unit has no width'),
    ...checkRule('Harnessed', 'harnessed', () => getUnitRule(attackers, 'width'), 'the unit has no width'),
    ...(getUnitRule(attackers, 'contactWidth') && !getUnitRule(attackers, 'width')
      ? [{ rule: 'Models in contact', reason: 'the unit has no width' }]
      : []),
    ...(hasSpecialAttack('impactHits') && !getUnitRule(attackers, 'charged')
      ? [{ rule: 'Impact Hits', reason: 'the unit has not `charged`' }]
      : []),
    ...(hasSpecialAttack('stomp') && !canStomp(targets)
      ? [{ rule: 'Stomp Attacks', reason: 'the target is not of standard height' }]
      : []),
    ...checkRule('Fury', 'fury', getHitSixProbability, 'no die is rolled to hit'),
    ...checkRule('Re-rolls to hit', 'rerollHits', getHitSixProbability, 'no die is rolled to hit'),
    ...checkRule('Lethal Strike', 'lethalStrike', getWoundSixProbability, 'no die is rolled to wound'),
    ...checkRule('Re-rolls to wound', 'rerollWounds', getWoundSixProbability, 'no die is rolled to wound'),
    ...checkRule(
      'Strength modifier',
      'extraStrength',
      ({ strength }) => strength !== undefined,
      'the roll to wound is given directly',
    ),
    ...checkRule(
      'Divine Attacks',
      'divine',
      (attack, model) => getAegisRoll(attack, model).naturalSixProbability,
      'the target rolls no aegis save',
    ),
    ...checkRule(
      'Flaming Attacks',
      'flaming',
      (_, model) => getRegenerationRoll({}, model).successProbability,
      'the target has no regeneration',
    ),
    ...checkRule('Multiple Wounds', 'multipleWounds', (_, { health }) => health !== 1, 'the target has 1 HP'),
    ...checkRule(
      'Re-rolls to save',
      'rerollSaves',
      (attack, model) => getArmourRoll(attack, model).naturalSixProbability,
      'no armour save is rolled',
    ),
    ...checkRule('Re-rolls to special save', 'rerollSpecialSaves', getSpecialSaveSixProbability, 'no special save is rolled'),
  ];
}
