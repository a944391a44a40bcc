// The optimal policy over several shots at one target, by memoized dynamic programming over (shot index, wounds lost).
import { Distribution } from '../../../probability/distribution.js';
import type { ResolvedAttack } from '../attack.js';
import { getEffectiveTarget, getCurrentWounds, type Objective, type Model } from '../profiles.js';
import type { Score } from '../score.js';
import { ShotSolver, type OptimalShot } from './optimal-shot.js';
import type { WeaponUse } from './shooters.js';
import type { ShotTarget } from './targets.js';

/** The optimal shot for one number of remaining wounds, and the probability of that number. */
export interface ShotPolicy {
  readonly shotIndex: number;
  readonly woundsLeft: number;
  readonly probability: number;
  /** Undefined if the target is already incapacitated. */
  readonly shot?: OptimalShot;
}

export interface OptimalPolicy extends ShotTarget {
  readonly shotPolicies: readonly ShotPolicy[];
}

export function computeOptimalPolicy(
  weaponUses: readonly WeaponUse[],
  target: Model,
  primary: Model,
  objective: Objective,
): OptimalPolicy {
  const wounds = getCurrentWounds(target);
  const solvers = new Map<ResolvedAttack, ShotSolver>(
    weaponUses.map(({ attack }) => [attack, new ShotSolver(attack, getEffectiveTarget(attack.weapon, target, primary))]),
  );
  const cacheByShot = weaponUses.map(() => new Map<number, OptimalShot>());

  const getScoreBefore = (shotIndex: number, lost: number): Score => {
    // Damage to a target without wounds does not affect later shots.
    if (shotIndex < weaponUses.length && lost < wounds && wounds < Infinity) return solveShot(shotIndex, lost).score;
    const isSlain = lost >= wounds ? 1 : 0;
    return objective === 'kill' ? [isSlain, Math.min(lost, wounds)] : [Math.min(lost, wounds), isSlain];
  };
  const solveShot = (shotIndex: number, lost: number): OptimalShot => {
    const cache = cacheByShot[shotIndex];
    if (!cache.has(lost))
      cache.set(
        lost,
        solvers.get(weaponUses[shotIndex].attack)!.solveShot(damage => getScoreBefore(shotIndex + 1, lost + damage)),
      );
    return cache.get(lost)!;
  };

  const shotPolicies: ShotPolicy[] = [];
  const lostAfterShot: Distribution[] = [];
  let lost = Distribution.zero;
  weaponUses.forEach((_, shotIndex) => {
    const before = wounds < Infinity ? lost : Distribution.zero;
    before.forEach((points, probability) =>
      shotPolicies.push({
        shotIndex,
        woundsLeft: wounds - points,
        probability,
        shot: points < wounds ? solveShot(shotIndex, points) : undefined,
      }),
    );
    const applyShot = (points: number): Distribution =>
      points < wounds ? solveShot(shotIndex, points).damage.shift(points).clampMax(wounds) : Distribution.constant(wounds);
    lost = wounds < Infinity ? lost.flatMap(applyShot) : lost.convolve(applyShot(0));
    lostAfterShot.push(lost);
  });
  // This target takes every shot regardless of the other targets, so its losses are precomputed.
  return { wounds, shotPolicies, applyShot: shotIndex => lostAfterShot[shotIndex] };
}
