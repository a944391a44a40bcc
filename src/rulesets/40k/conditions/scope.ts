// What the solver carries along to evaluate the conditions that the first stage left undecided.
import { testCondition, type ConditionEvaluator, type SideName } from '../../api/conditions.js';
import { splitActivations } from '../../api/matchup.js';
import type { TargetProfile, TargetUnit } from '../allocation/unit.js';
import type { Model, ModelGroup } from '../rules/profiles.js';
import { computeUnitStatus, getGroupStates, getStartingState, type UnitStatus } from './unit-status.js';

export interface ConditionScope {
  readonly evaluator: ConditionEvaluator;
  readonly side: SideName;
  readonly isCharging: boolean;
  /** The status of the group's unit when it attacks. */
  readonly own: UnitStatus;
}

/** Either every group of a matchup has a scope, or none has. */
export type ScopedGroup = ModelGroup & { readonly scope?: ConditionScope };

/** A target profile with the target's status, and one of the states that share both. */
export type ScopedTargetProfile = TargetProfile & { readonly status?: UnitStatus; readonly state?: number };

export function hasScope(groups: readonly ScopedGroup[]): boolean {
  return groups[0].scope !== undefined;
}

/** Returns `groups` with the status of their unit in `state`. `unit` holds those of `groups` that can lose models. */
export function updateOwnStatus(
  groups: readonly ScopedGroup[],
  unit: TargetUnit,
  state: number,
  isOneUnit: boolean,
): readonly ScopedGroup[] {
  if (!hasScope(groups)) return groups;
  const groupStates = getGroupStates(unit, state);
  return (isOneUnit ? [groups] : splitActivations(groups)).flatMap(unitGroups => {
    const own = computeUnitStatus(
      unitGroups.map(group => groupStates[unit.models.indexOf(group.model)] ?? getStartingState(group)),
    );
    return unitGroups.map(group => ({ ...group, scope: { ...group.scope!, own } }));
  });
}

/** Equal for two results of `updateOwnStatus` that no condition can tell apart. */
export function getOwnStatusKey(groups: readonly ScopedGroup[]): string {
  return hasScope(groups) ? JSON.stringify(groups.map(({ scope }) => scope!.own)) : '';
}

/** Returns a function from a state of `unit` to its profile. States that no rule or condition can tell apart share one object. */
export function createProfileGetter(unit: TargetUnit): (state: number) => ScopedTargetProfile {
  const profilesByKey = new Map<string, ScopedTargetProfile>();
  const profilesByState: ScopedTargetProfile[] = [];
  const findProfile = (state: number): ScopedTargetProfile => {
    const profile = unit.getTargetProfile(state, true);
    const status = computeUnitStatus(getGroupStates(unit, state));
    const key = JSON.stringify([profile, status]);
    return profilesByKey.get(key) ?? profilesByKey.set(key, { ...profile, status, state }).get(key)!;
  };
  return state => (profilesByState[unit.size === 'pool' ? 0 : state] ??= findProfile(unit.size === 'pool' ? 0 : state));
}

/** The profiles of the groups of `unit` in `state`. Only the rules that a fight reads once a round are valid in them. */
export function resolveModels(unit: TargetUnit, state: number): readonly Model[] {
  if (!hasScope(unit.groups)) return unit.models;
  const own = computeUnitStatus(getGroupStates(unit, state));
  return unit.groups.map(({ model, scope }: ScopedGroup, index) =>
    // The first stage has dropped each clause that is read once a round if another kind of condition fails.
    scope!.evaluator.resolve(
      model,
      undefined,
      condition => testCondition(condition, { bearer: model, own, isDamaged: own.isDamaged[index] }) ?? true,
    ),
  );
}
