// The strongest profile that undecided conditions allow, for bounds and limits.
import type { Dice } from '../../../../grammar/ast.js';
import { hasConditionalClause } from '../../api/conditions.js';
import type { Clause } from '../../api/definitions.js';
import type { Profile } from '../../api/matchup.js';
import { mergeClauses } from '../../api/merge.js';
import type { Model, ModelGroup, Weapon } from '../rules/profiles.js';
import { getMaxRoll } from '../rules/sequence-queries.js';

/** These rules replace a roll, so they can only lower the bounds. */
const loweringKeys = new Set(['lethalHits', 'torrent', 'ballisticSkill', 'weaponSkill']);

/** Mortal wounds in place of damage are bounded by as many on top of it. */
const additiveKeys: Readonly<Record<string, string>> = {
  mortalsInsteadOnHit: 'mortalsOnHit',
  mortalsInsteadOnWound: 'mortalsOnWound',
};

function addIfHigher(profile: Profile, clause: Clause): Profile {
  const { definition, value } = clause;
  if (loweringKeys.has(definition.key) || (typeof value === 'number' && value < 0)) return profile;
  if (definition.key in additiveKeys) {
    const key = additiveKeys[definition.key];
    return { ...profile, [key]: getMaxRoll(profile[key] as Dice | undefined) + getMaxRoll(value as Dice) };
  }
  if (definition.value?.kind !== 'dice' || definition.combine === 'add')
    return mergeClauses([{ ...clause, conditions: undefined }], profile);
  return getMaxRoll(value as Dice) > getMaxRoll(profile[definition.key] as Dice | undefined)
    ? { ...profile, [definition.key]: value }
    : profile;
}

/** Returns `profile` as if each conditional clause held, except those that can lower the number of wounds or their damage. */
export function assumeAllConditions<P extends Weapon | Model>(profile: P): P {
  return (profile.conditional?.reduce<Profile>(addIfHigher, { ...profile, conditional: undefined }) as P | undefined) ?? profile;
}

export function assumeSideConditions(groups: readonly ModelGroup[]): readonly ModelGroup[] {
  if (!hasConditionalClause(groups)) return groups;
  return groups.map(group => ({
    ...group,
    model: assumeAllConditions(group.model),
    attacks: group.attacks.map(assumeAllConditions),
  }));
}
