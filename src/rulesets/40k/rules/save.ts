// Stage 4: the saving throw.
import type { D6Test } from '../../shared/d6.js';
import type { AttackContext } from './attacks.js';
import { targetHasCover } from './hit.js';
import { isMelee, type Model } from './profiles.js';

export interface SaveTest extends D6Test {
  readonly invulnerable: boolean;
  readonly helpedByCover: boolean;
  /** The model has the single-use rule, and a 6 saves. */
  readonly canRerollOne: boolean;
  readonly canSubstitute: boolean;
}

export function getSaveTest(context: AttackContext, model: Model): SaveTest {
  const { weapon, edition } = context;
  const { toSave = 0, worsenAp = 0, extraSave = 0 } = model;
  const save = model.save === undefined ? Infinity : Math.max(2, Math.min(7, model.save - extraSave));
  const ap = Math.max(0, (weapon.ap ?? 0) + (weapon.extraAp ?? 0) - worsenAp);
  const cover = !edition.coverWorsensSkill && targetHasCover(context) && (ap > 0 || save > 3);
  const getArmourThreshold = (bonus: number): number => Math.min(7, Math.max(2, save - Math.min(1, bonus + toSave - ap)));
  const armourThreshold = getArmourThreshold(cover ? 1 : 0);
  const invulnerableThreshold = Math.min(
    model.invulnerable ?? 7,
    (isMelee(weapon) ? model.invulnerableMelee : model.invulnerableRanged) ?? 7,
  );
  const need = Math.min(armourThreshold, invulnerableThreshold);
  return {
    need,
    canRerollOne: need <= 6 && model.rerollOneSave === true,
    canSubstitute: need <= 6 && model.substituteSave === true,
    critical: 7,
    reroll: model.rerollSaves,
    invulnerable: invulnerableThreshold < armourThreshold,
    helpedByCover: cover && armourThreshold < Math.min(invulnerableThreshold, getArmourThreshold(0)),
  };
}
