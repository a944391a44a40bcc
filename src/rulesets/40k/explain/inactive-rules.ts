// Finds the rules in a matchup that have no effect, with the reason for each.
import type { InactiveRule } from '../../api/solution.js';
import { canTarget, ignoresAttacksModifier } from '../rules/attacks.js';
import {
  firesIndirectly,
  firesOverwatch,
  canRerollHits,
  getHitModifiers,
  getHitTest,
  getSkillModifiers,
  hasEngagedPenalty,
  hasHeavyBonus,
  ignoresPenalties,
  targetHasCover,
} from '../rules/hit.js';
import { isMelee } from '../rules/profiles.js';
import type { TargetUnit } from '../allocation/unit.js';
import { getWoundEffect, type ResolvedAttack } from '../rules/resolved-attack.js';
import { meetsKeywordCondition } from '../words/keywords.js';
import { criticalBits, hasLethalHits } from '../rules/attack-sequence.js';
import { getSaveTest } from '../rules/save.js';
import { getWoundModifier, getWoundRolls } from '../rules/wound.js';

type RuleStatus = readonly [isPresent: unknown, rule: string, isInactive: unknown, reason: string];

function getRuleStatuses(attack: ResolvedAttack, unit: TargetUnit): RuleStatus[] {
  const { context, hit, woundRolls, saves, damageProfiles } = attack;
  const { weapon, bearer, targetProfile, target, edition } = context;
  const noHitRollReason = 'there is no hit roll';
  const isOverwatch = firesOverwatch(context);
  const hasModifiableHit = hit && !isOverwatch;
  const unmodifiableHitReason = hit ? 'Overwatch takes no modifiers' : noHitRollReason;
  const hasNoWoundPenalty = getWoundModifier(context, true) === getWoundModifier(context, false);
  const ignoresHitPenalties = ignoresPenalties(context, 'ignoreHitModifiers');
  const ignoredPenaltyReason = weapon.ignoreHitModifiers ? 'the weapon ignores it' : 'a Psychic weapon ignores it';
  const coverApplies = edition.coverWorsensSkill
    ? hit && targetHasCover(context) && !ignoresPenalties(context, 'ignoreSkillModifiers') && !isOverwatch
    : saves.some(save => save.helpedByCover);
  const noCoverReason = isMelee(weapon)
    ? 'this is melee'
    : weapon.ignoresCover
      ? 'the weapon ignores cover'
      : edition.coverWorsensSkill
        ? "it does not worsen this weapon's hit roll"
        : 'it does not improve the save here';
  const replacedReason = 'mortal wounds replace the attack';
  const isApIrrelevant = (variant: number): boolean =>
    saves.every(({ need }, group) => need === getWoundEffect(attack, variant).saves[group].need);
  const getSkillStatus = (modifier: number | undefined, rule: string, isForMelee: boolean): RuleStatus => {
    if (!hasModifiableHit) return [modifier, rule, true, unmodifiableHitReason];
    if (isMelee(weapon) !== isForMelee) return [modifier, rule, true, `this is ${isForMelee ? 'not ' : ''}melee`];
    const unmodified = getHitTest({ ...context, weapon: { ...weapon, extraBallisticSkill: 0, extraWeaponSkill: 0 } })!;
    return [modifier, rule, unmodified.need === hit.need, 'it does not change the hit roll here'];
  };
  const flatDamage = typeof (weapon.damage ?? 1) === 'number';
  return [
    [weapon.rapidFire, 'Rapid Fire', !bearer.halfRange, 'not at `half range`'],
    [weapon.melta, 'Melta', !bearer.halfRange, 'not at `half range`'],
    [
      weapon.heavy,
      'Heavy',
      !hasHeavyBonus(context) || !hasModifiableHit,
      !hasModifiableHit ? unmodifiableHitReason : bearer.stationary ? 'the unit is `engaged`' : 'not `stationary`',
    ],
    [weapon.lance, 'Lance', !context.charged, 'not `charged`'],
    [weapon.conversion, 'Conversion', !bearer.longRange, 'not at `long range`'],
    [weapon.indirectFire, 'Indirect Fire', !bearer.unseen, 'the target is not `unseen`'],
    [weapon.blast, 'Blast', targetProfile.modelCount < 5, 'the target has fewer than five models'],
    [weapon.cleave, 'Cleave', targetProfile.modelCount < 5, 'the target has fewer than five models'],
    [
      weapon.precision,
      'Precision',
      !unit.hasCharacter || unit.models.length === 1,
      'the target has no `character` with a bodyguard',
    ],
    [
      weapon.lethalHits,
      'Lethal Hits',
      !hit || !hasLethalHits(weapon) || weapon.mortalsInsteadOnHit,
      !hit ? noHitRollReason : hasLethalHits(weapon) ? replacedReason : 'declined',
    ],
    [weapon.sustainedHits, 'Sustained Hits', !hit, noHitRollReason],
    [weapon.criticalHits, 'Critical hits', !hit, noHitRollReason],
    [weapon.mortalsOnHit, 'Mortal wounds on critical hits', !hit, noHitRollReason],
    [
      weapon.toHit || targetProfile.hitBonus || targetProfile.hitPenalty,
      'Hit modifier',
      !hasModifiableHit,
      unmodifiableHitReason,
    ],
    [
      hit && ((weapon.toHit ?? 0) < 0 || weapon.toHitCancelled || targetProfile.hitPenalty),
      'Hit penalty',
      ignoresHitPenalties,
      ignoredPenaltyReason,
    ],
    [weapon.extraAttacks, 'Attacks modifier', ignoresAttacksModifier(context), 'an Extra Attacks weapon takes none'],
    [
      weapon.rerollHits,
      'Hit re-rolls',
      !hit?.reroll,
      hit ? `${isOverwatch ? 'Overwatch' : 'Indirect Fire'} allows none` : noHitRollReason,
    ],
    [
      weapon.rerollOneHit,
      'Single hit re-roll',
      !hit || !canRerollHits(context) || (hit.reroll ?? 'ones') !== 'ones',
      'no hit roll is left for it',
    ],
    [
      weapon.rerollOneWound,
      'Single wound re-roll',
      (woundRolls[0].test.reroll ?? 'ones') !== 'ones',
      'every fail is re-rolled already',
    ],
    [weapon.rerollDamage, 'Damage re-rolls', flatDamage, 'the damage is not rolled'],
    [weapon.rerollOneDamage, 'Single damage re-roll', !damageProfiles[0].singleReroll, 'no damage roll is left for it'],
    [
      weapon.ignoresCover,
      'Ignores Cover',
      !targetHasCover({ ...context, weapon: { ...weapon, ignoresCover: undefined } }),
      'the target has no cover',
    ],
    ...(weapon.anti ?? []).map(({ qualifiers }): RuleStatus => [
      true,
      `Anti-${qualifiers.join(' ')}`,
      !meetsKeywordCondition(qualifiers, targetProfile.keywords),
      'the target does not have that keyword',
    ]),
    [weapon.hunter, 'Hunter', !canTarget(context), 'the target does not have its keywords, so the weapon makes no attacks'],
    getSkillStatus(weapon.extraBallisticSkill, 'BS modifier', false),
    getSkillStatus(weapon.extraWeaponSkill, 'WS modifier', true),
    [
      weapon.ignoreHitModifiers,
      'Ignoring hit modifiers',
      !hasModifiableHit || !getHitModifiers(context)[1],
      'there is no penalty to hit',
    ],
    [
      weapon.ignoreSkillModifiers,
      'Ignoring skill modifiers',
      !hasModifiableHit || !getSkillModifiers(context)[1],
      'there is no penalty to BS or WS',
    ],
    [weapon.ignoreWoundModifiers, 'Ignoring wound modifiers', hasNoWoundPenalty, 'there is no penalty to wound'],
    [!hasNoWoundPenalty, 'Wound penalty', weapon.ignoreWoundModifiers, 'the weapon ignores it'],
    [weapon.rerollAttacks, 'Attacks re-rolls', typeof (weapon.attacks ?? 1) === 'number', 'the attacks are not rolled'],
    [
      weapon.apOnCriticalHit,
      'AP on critical hits',
      !hit || weapon.mortalsInsteadOnHit || (attack.variants && isApIrrelevant(criticalBits.hit)),
      !hit ? noHitRollReason : weapon.mortalsInsteadOnHit ? replacedReason : 'it does not change the save here',
    ],
    [
      weapon.apOnCriticalWound,
      'AP on critical wounds',
      attack.devastating || weapon.mortalsInsteadOnWound || (attack.variants && isApIrrelevant(criticalBits.wound)),
      attack.devastating || weapon.mortalsInsteadOnWound ? 'a critical wound allows no save' : 'it does not change the save here',
    ],
    [
      weapon.damageOnCriticalHit,
      'Damage on critical hits',
      !hit || weapon.mortalsInsteadOnHit,
      hit ? replacedReason : noHitRollReason,
    ],
    [weapon.damageOnCriticalWound, 'Damage on critical wounds', weapon.mortalsInsteadOnWound, replacedReason],
    [weapon.devastatingWounds, 'Devastating Wounds', !attack.devastating, replacedReason],
    [weapon.mortalsInsteadOnHit, 'Mortal wounds instead on critical hits', !hit, noHitRollReason],
    [weapon.substituteHit, 'Substituted hit roll', !hit, noHitRollReason],
    [weapon.substituteDamage, 'Substituted damage roll', flatDamage, 'the damage is not rolled'],
    [
      unit.roundDefences.includes('substituteSave'),
      'Substituted save roll',
      !saves.some(({ canSubstitute }) => canSubstitute),
      'a 6 does not save',
    ],
    [
      targetProfile.minWoundRoll > 2,
      'Minimum wound roll',
      getWoundRolls({ ...context, targetProfile: { ...targetProfile, minWoundRoll: 2 } }).every(
        ({ test }) => Math.min(test.need, test.critical!) >= targetProfile.minWoundRoll,
      ),
      'no lower roll would wound',
    ],
    [
      unit.models.some(({ extraSave }) => extraSave),
      'Save characteristic modifier',
      unit.models.every((model, group) => getSaveTest(context, { ...model, extraSave: 0 }).need === saves[group].need),
      'it does not change the save here',
    ],
    [
      unit.models.some(({ extraToughness }) => extraToughness),
      'Toughness modifier',
      unit.models.length === 1 &&
        getWoundRolls({ ...context, targetProfile: { ...targetProfile, toughness: unit.models[0].toughness! } }).every(
          ({ test, probability }, i) => test.need === woundRolls[i]?.test.need && probability === woundRolls[i].probability,
        ),
      'it does not change the wound roll here',
    ],
    [bearer.overwatch, 'Overwatch', !hit || !isOverwatch, hit ? 'this is melee' : noHitRollReason],
    [
      bearer.engaged,
      'Engaged',
      !hasModifiableHit ||
        !((hasEngagedPenalty(context) && !ignoresHitPenalties) || (weapon.heavy && bearer.stationary && !hasHeavyBonus(context))),
      'it changes no hit roll here',
    ],
    [bearer.halfRange, 'Half range', !weapon.rapidFire && !weapon.melta, 'no weapon has Rapid Fire or Melta'],
    [bearer.longRange, 'Long range', !weapon.conversion, 'no weapon has Conversion'],
    [bearer.unseen, 'Unseen', !firesIndirectly(context), 'no weapon has Indirect Fire'],
    [
      bearer.stationary,
      'Stationary',
      !weapon.heavy && !(firesIndirectly(context) && edition.number === 11),
      'no weapon is Heavy',
    ],
    [bearer.charged, 'Charged', !weapon.lance, 'no weapon has Lance'],
    [
      bearer.spotted,
      'Spotted',
      !(firesIndirectly(context) && bearer.stationary && edition.number === 11),
      'it helps only stationary Indirect Fire in the 11th edition',
    ],
    [target.cover, 'Cover', !coverApplies, noCoverReason],
    [
      targetProfile.stealth,
      'Stealth',
      edition.coverWorsensSkill ? !coverApplies : isMelee(weapon) || !hasModifiableHit || ignoresHitPenalties,
      !hasModifiableHit
        ? unmodifiableHitReason
        : weapon.ignoreHitModifiers && !edition.coverWorsensSkill
          ? ignoredPenaltyReason
          : noCoverReason,
    ],
    [
      !targetProfile.stealth && unit.models.some(model => model.groupStealth),
      'Stealth',
      true,
      'it counts only while every living model has it',
    ],
    [unit.size === 'pool' && target.deadlyDemise, 'Deadly Demise', true, 'a target without wounds is never destroyed'],
  ];
}

/** A rule shared by several weapons is inactive only if it is inactive for all of them. */
export function findInactiveRules(resolvedAttacks: readonly ResolvedAttack[], unit: TargetUnit): InactiveRule[] {
  const present = resolvedAttacks.flatMap(attack => getRuleStatuses(attack, unit)).filter(([isPresent]) => isPresent);
  const active = new Set(present.filter(([, , isInactive]) => !isInactive).map(([, rule]) => rule));
  return [
    ...new Map(present.filter(([, rule]) => !active.has(rule)).map(([, rule, , reason]) => [rule, { rule, reason }])).values(),
  ];
}
