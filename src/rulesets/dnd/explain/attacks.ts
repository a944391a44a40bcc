// The explanation of a `vs` result: the rolls and per-stage means needed to verify it by hand.
import type { Distribution } from '../../../probability/distribution.js';
import { countModels } from '../../api/matchup.js';
import type { Explanation } from '../../api/solution.js';
import { getCommonRoll } from '../../shared/explanation-text.js';
import { ActionRules } from '../rules/action-rules.js';
import { createSaveRoll, getAttackerAdvantageFlags, getInitialModifiers, getOwnAdvantageFlags } from '../rules/modifiers.js';
import { advantage, disadvantage } from '../rules/d20.js';
import { findInactiveRules } from './inactive-rules.js';
import { getAttackNotes } from './notes.js';
import { getArmourClass, getEffectiveHitPoints, isDirectAttack } from '../rules/profile-queries.js';
import type { DndMatchup, CreatureProfile } from '../rules/profiles.js';
import { computeStageMeans } from './stage-means.js';

/** "8+ on the d20, advantage, critical 19+" */
function describeHitRoll(attack: ActionRules, attacker: CreatureProfile, target: CreatureProfile): string {
  const { rollsToHit, bonus, critThreshold, isMelee, profile } = attack;
  const advantageFlags =
    attack.advantageFlags |
    getOwnAdvantageFlags(getInitialModifiers(attacker)) |
    getAttackerAdvantageFlags(getInitialModifiers(target), isMelee);
  if (!rollsToHit) return 'automatic';
  const threshold = Math.max(2, Math.min(critThreshold, getArmourClass(target) - bonus));
  const extras = [
    advantageFlags === advantage && 'advantage',
    advantageFlags === disadvantage && 'disadvantage',
    profile.bless && 'before Bless',
    profile.bane && 'before Bane',
    critThreshold < 20 && `critical ${critThreshold}+`,
  ];
  return [`${threshold}+`, ...extras.filter(Boolean)].join(', ');
}

function describeSaveRoll({ dc, ability }: ActionRules, target: CreatureProfile): string {
  const { bonus, failsAutomatically } = createSaveRoll(target, getInitialModifiers(target), ability);
  const threshold = dc - bonus;
  return failsAutomatically || threshold > 20 ? 'no save' : `saves on ${Math.max(1, threshold)}+`;
}

export function explainAttacks(matchup: DndMatchup, lost: Distribution): Explanation {
  const firstGroup = matchup.right.find(({ count }) => count !== 0)!;
  const target = firstGroup.model;
  const attacks = matchup.left.flatMap(group =>
    group.attacks.filter(isDirectAttack).map(profile => ({ attack: new ActionRules(profile), attacker: group.model })),
  );
  const hitRolls = attacks
    .filter(({ attack }) => !attack.isSaveEffect)
    .map(({ attack, attacker }) => describeHitRoll(attack, attacker, target));
  const saveRolls = attacks.filter(({ attack }) => attack.hasSave).map(({ attack }) => describeSaveRoll(attack, target));
  const { hits, failedSaves, damage, ...otherStages } = computeStageMeans(matchup, firstGroup);
  const hasOverkill = target.hp !== undefined && !target.regeneration && countModels(matchup.right) === 1;
  return {
    stages: { ...otherStages, ...(hitRolls.length > 0 && { hits }), ...(saveRolls.length > 0 && { failedSaves }), damage },
    rolls: {
      ...(hitRolls.length > 0 && { hits: getCommonRoll(hitRolls, 'by attack') }),
      ...(saveRolls.length > 0 && { failedSaves: getCommonRoll(saveRolls, 'by attack') }),
    },
    overkill: hasOverkill ? (lost.max < getEffectiveHitPoints(target) ? 0 : Math.max(0, damage - lost.mean)) : undefined,
    idle: findInactiveRules(matchup),
    notes: getAttackNotes(matchup),
  };
}
