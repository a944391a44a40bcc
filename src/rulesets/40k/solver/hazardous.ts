// Hazardous tests, and the mortal wounds that their failures deal to the attacking unit.
import { createPointMass, MarkovChain } from '../../../probability/markov-chain.js';
import { Distribution } from '../../../probability/distribution.js';
import { splitActivations } from '../../api/matchup.js';
import { getFeelNoPainFailureProbability } from '../rules/damage.js';
import type { Edition } from '../rules/edition.js';
import { PerGroupUnit } from '../allocation/per-group-unit.js';
import { hasHazardousWeapon, hasKeyword, type Wh40kMatchup, type ModelGroup } from '../rules/profiles.js';
import { TargetUnit, type Allocation } from '../allocation/unit.js';

const heavyFailureDamage = 3;

function countTests(groups: readonly ModelGroup[], round: number): number {
  let testCount = 0;
  for (const { count = 1, attacks } of groups)
    for (const { hazardous, oneShot } of attacks) if (hazardous && (round === 0 || !oneShot)) testCount += count;
  return testCount;
}

function rollTests(testCount: number, edition: Edition): Distribution {
  return Distribution.binomial(testCount, edition.hazardousFailureFaces / 6);
}

/** The groups of one unit, `groups`, that a failed test can wound. */
function findAffectedGroups(groups: readonly ModelGroup[], edition: Edition): readonly ModelGroup[] {
  if (!hasHazardousWeapon(groups)) return [];
  return edition.hazardousWoundsBearer ? groups.filter(group => hasHazardousWeapon([group])) : groups;
}

/**
 * For `vs` over several rounds: the attacking groups that failed tests can remove, as a unit.
 * Each activation is a unit of its own, and is included only if all its affected groups have `wounds`.
 */
export function createBearerUnit({ kind, left, steps: { rounds = 1 } }: Wh40kMatchup, edition: Edition): TargetUnit | undefined {
  if (kind !== 'vs' || rounds === 1) return undefined;
  const affectedByUnit = splitActivations(left)
    .map(groups => findAffectedGroups(groups, edition))
    .filter(affectedGroups => affectedGroups.length > 0 && affectedGroups.every(({ model }) => model.wounds !== undefined));
  // `optimize order` splits a group into one for each weapon, and those share their `model`.
  const groups = [...new Map(affectedByUnit.flat().map(group => [group.model, group])).values()];
  if (groups.length === 0) return undefined;
  const hasSingleOrder = groups.length === 1 || (affectedByUnit.length === 1 && !edition.hazardousWoundsBearer);
  return hasSingleOrder ? new TargetUnit(groups, true, false, 0, edition) : new PerGroupUnit(groups, edition);
}

/** The failures after each round, for bearers without wounds. They stop shooting once the target is destroyed. */
export function countFailuresByRound(
  groups: readonly ModelGroup[],
  killByRound: readonly number[],
  edition: Edition,
): Distribution[] {
  const finishedParts: [number, Distribution][] = [];
  let testCount = 0;
  return killByRound.map((killProbability, round) => {
    const previousKillProbability = killByRound[round - 1] ?? 0;
    const failures = rollTests((testCount += countTests(groups, round)), edition);
    const failuresSoFar = Distribution.mix([...finishedParts, [Math.max(0, 1 - previousKillProbability), failures]]);
    finishedParts.push([Math.max(0, killProbability - previousKillProbability), failures]);
    return failuresSoFar;
  });
}

export interface HazardousOutcome {
  readonly failureCount: number;
  readonly state: number;
  readonly probability: number;
}

export class HazardousTests {
  /** The transition matrix of one failure, by the affected groups and its damage. */
  private readonly failureChains = new Map<string, MarkovChain>();

  constructor(
    private readonly unit: TargetUnit,
    private readonly edition: Edition,
  ) {}

  /** The joint distribution of failures and of the unit's state, after each of `attackingUnits` has attacked from `state`. */
  resolve(state: number, attackingUnits: readonly (readonly ModelGroup[])[], round: number): HazardousOutcome[] {
    let outcomes: HazardousOutcome[] = [{ failureCount: 0, state, probability: 1 }];
    for (const groups of attackingUnits) {
      const failures = rollTests(countTests(groups, round), this.edition);
      if (failures.max === 0) continue;
      const chain = this.getFailureChain(groups);
      const merged = new Map<number, HazardousOutcome>();
      for (const outcome of outcomes) {
        const states = createPointMass(outcome.state, this.unit.stateCount);
        for (let added = 0; added <= failures.lastOutcome; added++) {
          if (added > 0) chain.applyStep(states, outcome.state, states.length - 1);
          const failureCount = outcome.failureCount + added;
          const weight = outcome.probability * failures.getProbability(added);
          states.forEach((probability, next) => {
            if (weight * probability === 0) return;
            const key = failureCount * states.length + next;
            merged.set(key, {
              failureCount,
              state: next,
              probability: (merged.get(key)?.probability ?? 0) + weight * probability,
            });
          });
        }
      }
      outcomes = [...merged.values()];
    }
    return outcomes;
  }

  private getFailureChain(groups: readonly ModelGroup[]): MarkovChain {
    const { unit, edition, failureChains } = this;
    const affectedGroups = findAffectedGroups(groups, edition).map(({ model }) => unit.models.indexOf(model));
    const isHeavy =
      edition.hazardousWoundsBearer ||
      groups.every(({ count, model }) => count === 0 || hasKeyword(model, 'monster') || hasKeyword(model, 'vehicle'));
    const damage = affectedGroups.includes(-1) ? 0 : isHeavy ? heavyFailureDamage : 1;
    const key = `${affectedGroups.join()} ${damage}`;
    if (!failureChains.has(key))
      failureChains.set(
        key,
        new MarkovChain(unit.stateCount, (state, addTransition) =>
          this.applyMortalWounds(state, damage, 1, affectedGroups, addTransition),
        ),
      );
    return failureChains.get(key)!;
  }

  private allocateWound(state: number, affectedGroups: readonly number[]): Allocation {
    const { unit, edition } = this;
    if (unit instanceof PerGroupUnit)
      return unit.allocateWound(state, affectedGroups, edition.hazardousWoundsBearer ? 'wounded' : 'bodyguards');
    const { group, woundsRemaining, stride } = unit.getAllocationTable(false);
    return { group: group[state], woundsRemaining: woundsRemaining[state], stride: stride[state] };
  }

  /** Calls `addTransition` for each state that `damage` mortal wounds can lead to. Each allows Feel No Pain. */
  private applyMortalWounds(
    state: number,
    damage: number,
    probability: number,
    affectedGroups: readonly number[],
    addTransition: (state: number, probability: number) => void,
  ): void {
    const { hazardousWoundsBearer } = this.edition;
    const { group, woundsRemaining, stride } = this.allocateWound(state, affectedGroups);
    if (damage === 0 || woundsRemaining === 0) return addTransition(state, probability);
    const woundProbability = getFeelNoPainFailureProbability(this.unit.models[group], {}, true);
    const remainingDamage = hazardousWoundsBearer && woundsRemaining === 1 ? 0 : damage - 1;
    this.applyMortalWounds(state + stride, remainingDamage, probability * woundProbability, affectedGroups, addTransition);
    if (woundProbability < 1)
      this.applyMortalWounds(state, damage - 1, probability * (1 - woundProbability), affectedGroups, addTransition);
  }
}
