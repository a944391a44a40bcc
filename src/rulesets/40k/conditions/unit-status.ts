// The state of a unit, as far as conditions read it.
import type { TargetUnit } from '../allocation/unit.js';
import { hasKeyword, type Model } from '../rules/profiles.js';

export interface UnitStatus {
  /** Those of its living models. */
  readonly keywords: readonly string[];
  /** It has a living character and a living model that is not one. */
  readonly isLeading: boolean;
  readonly isBelowStartingStrength: boolean;
  readonly isBelowHalfStrength: boolean;
  /** By group: whether it has a living model. */
  readonly isAlive: readonly boolean[];
  /** By group: whether its most wounded model is within its `damaged` threshold. */
  readonly isDamaged: readonly boolean[];
}

export interface GroupState {
  readonly model: Model;
  readonly startingCount: number;
  readonly count: number;
  /** Of its most wounded living model. */
  readonly woundsLost: number;
}

function getWounds({ wounds = Infinity, extraWounds = 0 }: Model): number {
  return wounds + extraWounds;
}

/** The strength of a unit of one model is measured in wounds, and that of any other in models. */
export function computeUnitStatus(groups: readonly GroupState[]): UnitStatus {
  // `optimize order` gives each weapon of a model a group of its own, with the same `model`.
  const distinctGroups = groups.filter(({ model }, index) => groups.findIndex(other => other.model === model) === index);
  const living = distinctGroups.filter(({ count }) => count > 0);
  const startingCount = distinctGroups.reduce((sum, group) => sum + group.startingCount, 0);
  const count = living.reduce((sum, group) => sum + group.count, 0);
  const [lost, total] =
    startingCount === 1 && count === 1
      ? [living[0].woundsLost, getWounds(living[0].model)]
      : [startingCount - count, startingCount];
  const isBelowHalfStrength = 2 * lost > total || groups.some(({ model }) => model.belowHalfStrength);
  const characterGroupCount = living.filter(({ model }) => hasKeyword(model, 'character')).length;
  return {
    keywords: living.flatMap(({ model }) => model.keywords?.flatMap(({ qualifiers }) => qualifiers) ?? []),
    isLeading: characterGroupCount > 0 && characterGroupCount < living.length,
    isBelowStartingStrength: lost > 0 || isBelowHalfStrength || groups.some(({ model }) => model.belowStartingStrength),
    isBelowHalfStrength,
    isAlive: groups.map(group => group.count > 0),
    isDamaged: groups.map(({ model, woundsLost }) => getWounds(model) - woundsLost <= (model.damagedThreshold ?? 0)),
  };
}

export function getStartingState({ model, count = 1 }: { readonly model: Model; readonly count?: number }): GroupState {
  return { model, startingCount: count, count, woundsLost: model.woundsLost ?? 0 };
}

/** The state of each group of `unit`. A unit without Wounds never changes. */
export function getGroupStates(unit: TargetUnit, state: number): GroupState[] {
  if (unit.size === 'pool') return unit.groups.map(getStartingState);
  const survivors = unit.getSurvivorCounts(state);
  const currentModels = unit.getCurrentModels(state);
  return unit.models.map((model, group) => {
    const woundsRemaining = currentModels.find(current => current.group === group)?.woundsRemaining;
    const slainCount = unit.counts[group] - survivors[group];
    // A unit without a count is as large as the attacks need, so it is never below half strength.
    const startingCount = unit.size === 'endless' ? Number.MAX_SAFE_INTEGER : unit.counts[group];
    const woundsLost = woundsRemaining ? getWounds(model) - woundsRemaining : (model.woundsLost ?? 0);
    return { model, startingCount, count: startingCount - slainCount, woundsLost };
  });
}
