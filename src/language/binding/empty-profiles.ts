// The profiles that clauses are merged into.
import { getScope } from '../../rulesets/api/definitions.js';
import type { Profile } from '../../rulesets/api/matchup.js';
import type { Ruleset } from '../../rulesets/api/ruleset.js';
import { memoize } from './ruleset-tries.js';

export interface EmptyProfiles {
  readonly model?: Profile;
  readonly attack?: Profile;
}

function createEmptyProfile({ words }: Ruleset, isAttack: boolean): Profile {
  const keys = words
    .filter(definition => (getScope(definition) === 'attack') === isAttack)
    .flatMap(({ key, cancelledKey, groupVariant }) => [key, cancelledKey ?? key, groupVariant?.key ?? key]);
  // The spread converts V8's dictionary representation to a hidden class.
  return { ...Object.fromEntries([...keys, 'conditional'].map(key => [key, undefined])) };
}

/** Copies of one object with every key share a hidden class, so that the engine's property reads stay monomorphic. */
export const getEmptyProfiles = memoize((ruleset: Ruleset): EmptyProfiles =>
  ruleset.hasDenseProfiles ? { model: createEmptyProfile(ruleset, false), attack: createEmptyProfile(ruleset, true) } : {},
);
