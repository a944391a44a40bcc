// `damaged N` applies to single models, so a group's damaged models attack as a separate group.
import { getRuleOwner } from '../../api/matchup.js';
import { isDamaged, singleUseKeys, type ModelGroup } from './profiles.js';

/** True if the group's `woundsLost` make one of its several models damaged. */
export function hasOneDamagedModel({ model, count = 1 }: ModelGroup): boolean {
  return count > 1 && model.woundsLost !== undefined && isDamaged(model);
}

/** Returns the group's other models, then `damagedCount` damaged ones. Both parts share the group's single-use rules. */
export function splitDamagedModels(group: ModelGroup, damagedCount = Number(isDamaged(group.model))): ModelGroup[] {
  const { model, count = 1 } = group;
  if (model.damagedThreshold === undefined || model.wounds === undefined) return [group];
  const owners = { ...group.owners, ...Object.fromEntries(singleUseKeys.map(key => [key, getRuleOwner(group, key)])) };
  const parts = [
    { count: count - damagedCount, woundsLost: undefined },
    { count: damagedCount, woundsLost: model.wounds - 1 },
  ].filter(part => part.count > 0);
  if (parts.length === 0) return [group];
  return parts.map((part, index) => ({
    ...group,
    owners,
    attacks:
      index === 0
        ? group.attacks
        : group.attacks.map(weapon => (weapon.unitMortalWounds ? { ...weapon, unitMortalWounds: 0 } : weapon)),
    count: part.count,
    newActivation: group.newActivation && index === 0,
    model: { ...model, woundsLost: part.woundsLost },
  }));
}
