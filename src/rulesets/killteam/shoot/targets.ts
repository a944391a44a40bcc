// Propagates shots through several targets. Blast and Torrent hit all of them; other shots hit the first survivor.
import { Distribution, type WeightedDistribution } from '../../../probability/distribution.js';
import { hitsEveryTarget } from '../profiles.js';
import { type WeaponUse } from './shooters.js';

export interface ShotTarget {
  readonly wounds: number;
  /** Returns the wounds lost after the shot at `shotIndex`, given the wounds `lost` before it. */
  applyShot(shotIndex: number, lost: Distribution): Distribution;
}

export interface Casualties {
  readonly damage: Distribution;
  readonly slain: Distribution;
  /** The probability that all targets are incapacitated: index 0 is before any shot, and index i is after i shots. */
  readonly allSlainByShot: readonly number[];
  /** For each target, the probability that it is incapacitated. */
  readonly slainProbabilities: readonly number[];
  /** For each target, the mean wounds lost. */
  readonly meanDamages: readonly number[];
}

/** A target's wounds lost, conditional on an earlier target surviving (shielded) and on none surviving (exposed). */
interface TargetLosses {
  readonly wounds: number;
  readonly lostIfShielded: Distribution;
  readonly lostIfExposed: Distribution;
}

export function propagateShots(uses: readonly WeaponUse[], targets: readonly ShotTarget[]): Casualties {
  let allSlainByShot = new Array<number>(uses.length + 1).fill(1);
  const slainProbabilities: number[] = [];
  const meanDamages: number[] = [];
  const targetLosses = targets.map(({ wounds, applyShot }): TargetLosses => {
    const earlierSlainByShot = allSlainByShot;
    let lostIfShielded = Distribution.zero;
    let lostIfExposed = Distribution.zero;
    allSlainByShot = [0];
    uses.forEach(({ attack }, shotIndex) => {
      const [exposedBefore, exposedAfter] = [earlierSlainByShot[shotIndex], earlierSlainByShot[shotIndex + 1]];
      if (exposedBefore > 0) lostIfExposed = applyShot(shotIndex, lostIfExposed);
      if (exposedBefore < 1 && hitsEveryTarget(attack.weapon)) lostIfShielded = applyShot(shotIndex, lostIfShielded);
      // This target's damage so far is independent of when the earlier targets are incapacitated.
      if (exposedAfter > exposedBefore)
        lostIfExposed = Distribution.mix([
          [exposedBefore / exposedAfter, lostIfExposed],
          [1 - exposedBefore / exposedAfter, lostIfShielded],
        ]);
      allSlainByShot.push(exposedAfter * lostIfExposed.getProbability(wounds));
    });
    slainProbabilities.push(
      allSlainByShot[uses.length] + (1 - earlierSlainByShot[uses.length]) * lostIfShielded.getProbability(wounds),
    );
    const exposedProbability = earlierSlainByShot[uses.length];
    meanDamages.push(exposedProbability * lostIfExposed.mean + (1 - exposedProbability) * lostIfShielded.mean);
    return { wounds, lostIfShielded, lostIfExposed };
  });
  return {
    damage: sumOverTargets(targetLosses, lost => lost),
    slain: sumOverTargets(targetLosses, (lost, wounds) => Number(lost === wounds)),
    allSlainByShot,
    slainProbabilities,
    meanDamages,
  };
}

/** Backward recurrence over the targets: a survivor shields all later targets, and an incapacitated target exposes the next. */
function sumOverTargets(targetLosses: readonly TargetLosses[], getValue: (lost: number, wounds: number) => number): Distribution {
  let totalIfShielded = Distribution.zero;
  let totalIfExposed = Distribution.zero;
  for (const { wounds, lostIfShielded, lostIfExposed } of targetLosses.toReversed()) {
    const survives = (lost: number): boolean => lost < wounds;
    const [survivalProbability, lostIfSurviving] = [lostIfExposed.sumProbability(survives), lostIfExposed.conditionOn(survives)];
    const parts: WeightedDistribution[] = [
      [survivalProbability, lostIfSurviving.map(lost => getValue(lost, wounds)).convolve(totalIfShielded)],
      [lostIfExposed.getProbability(wounds), totalIfExposed.shift(getValue(wounds, wounds))],
    ];
    totalIfExposed = Distribution.mix(parts);
    totalIfShielded = totalIfShielded.convolve(lostIfShielded.map(lost => getValue(lost, wounds)));
  }
  return totalIfExposed;
}

/** Propagation prunes negligible outcomes, so the exact bounds come from separate runs with minimum and maximum damage. */
export function computeCasualties(
  uses: readonly WeaponUse[],
  wounds: readonly number[],
  getDamage: (shotIndex: number, targetIndex: number) => Distribution,
): Casualties {
  const propagateWith = (transform: (damage: Distribution) => Distribution): Casualties =>
    propagateShots(
      uses,
      wounds.map((targetWounds, targetIndex) => ({
        wounds: targetWounds,
        applyShot: (shotIndex, lost) => lost.convolve(transform(getDamage(shotIndex, targetIndex))).clampMax(targetWounds),
      })),
    );
  const result = propagateWith(damage => damage);
  const [worst, best] = [
    propagateWith(({ min }) => Distribution.constant(min)),
    propagateWith(({ max }) => Distribution.constant(max)),
  ];
  return {
    ...result,
    damage: result.damage.withExtremes(worst.damage.min, best.damage.max),
    slain: result.slain.withExtremes(worst.slain.min, best.slain.max),
  };
}
