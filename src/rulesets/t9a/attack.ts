// One attack, from the roll to hit to the Health Points lost.
import { allocateZeros } from '../../probability/arrays.js';
import { computeDistribution } from '../../probability/dice.js';
import { Distribution } from '../../probability/distribution.js';
import type { AttackProfile, Model } from './profiles.js';
import { getAegisRoll, getArmourRoll, getHitRoll, getPlainSpecialRoll, getRegenerationRoll, getWoundRoll } from './rolls.js';

export interface AttackResult {
  /** Expected counts for one attack. */
  readonly hits: number;
  readonly wounds: number;
  readonly unsaved: Distribution;
  /** The distinct results of the roll to hit. */
  readonly hitResults: readonly HitResult[];
}

export interface HitResult {
  readonly probability: number;
  /** The probability of an unsaved wound from the hit, and from the second hit of Fury. */
  readonly firstUnsaved: number;
  readonly secondUnsaved: number;
}

export function resolveAttack(attack: AttackProfile, model: Model): AttackResult {
  const hit = getHitRoll(attack, model);
  const wound = getWoundRoll(attack, model);
  const againstLethal = Math.max(
    getAegisRoll(attack, model).successProbability,
    getPlainSpecialRoll(attack, model).successProbability,
  );
  const specialSaveProbability = Math.max(againstLethal, getRegenerationRoll(attack, model).successProbability);
  const unsavedPerWound = (1 - getArmourRoll(attack, model).successProbability) * (1 - specialSaveProbability);
  const lethalProbability = attack.lethalStrike ? wound.naturalSixProbability : 0;
  const unsavedPerHit =
    (wound.successProbability - lethalProbability) * unsavedPerWound + lethalProbability * (1 - againstLethal);

  const poisonThreshold = attack.poisonThreshold ?? (attack.poison ? 6 : 7);
  const six = hit.naturalSixProbability;
  const poisonedBelowSix =
    six > 0 ? Math.max(0, 6 - Math.max(poisonThreshold, hit.need as number)) * hit.lowerFaceProbability : 0;
  const isAllPoisoned = six > 0 && poisonThreshold <= (hit.need as number);
  const hitResults: HitResult[] = [
    { probability: 1 - hit.successProbability, firstUnsaved: 0, secondUnsaved: 0 },
    {
      probability: isAllPoisoned ? 0 : hit.successProbability - six - poisonedBelowSix,
      firstUnsaved: unsavedPerHit,
      secondUnsaved: 0,
    },
    { probability: poisonedBelowSix, firstUnsaved: unsavedPerWound, secondUnsaved: 0 },
    {
      probability: six,
      firstUnsaved: poisonThreshold <= 6 ? unsavedPerWound : unsavedPerHit,
      secondUnsaved: attack.fury ? unsavedPerHit : 0,
    },
  ];
  const unsaved = allocateZeros(3);
  for (const { probability, firstUnsaved, secondUnsaved } of hitResults) {
    unsaved[0] += probability * (1 - firstUnsaved) * (1 - secondUnsaved);
    unsaved[1] += probability * (firstUnsaved * (1 - secondUnsaved) + (1 - firstUnsaved) * secondUnsaved);
    unsaved[2] += probability * firstUnsaved * secondUnsaved;
  }

  const hits = hit.successProbability + (attack.fury ? six : 0);
  const poisoned = poisonedBelowSix + (poisonThreshold <= 6 ? six : 0);
  return { hits, wounds: poisoned + (hits - poisoned) * wound.successProbability, unsaved: Distribution.of(unsaved), hitResults };
}

/** The Health Points that one attack removes from a unit of `model`. */
export function computeAttackDamage(attack: AttackProfile, model: Model): Distribution {
  const { unsaved } = resolveAttack(attack, model);
  if (attack.multipleWounds === undefined) return unsaved;
  return getWoundDamage(attack, model).compound(unsaved);
}

/** The Health Points that one unsaved wound takes. */
export function getWoundDamage({ multipleWounds = 1 }: AttackProfile, { health = Infinity }: Model): Distribution {
  return computeDistribution(multipleWounds).clampMax(health);
}
