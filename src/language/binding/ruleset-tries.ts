// Each ruleset's rule tries, built on first use.
import type { Ruleset } from '../../rulesets/api/ruleset.js';
import type { RuleDefinition } from '../../rulesets/api/definitions.js';
import { countRule, pointsRule, unitCountRule } from './common-definitions.js';
import { abilityRules } from './ability-definitions.js';
import { PatternTrie } from './pattern-trie.js';

/** Memoises `create` for keys that live as long as the program, such as rulesets. */
export function memoize<K, V>(create: (key: K) => V): (key: K) => V {
  const cache = new Map<K, V>();
  return key => cache.get(key) ?? cache.set(key, create(key)).get(key)!;
}

export const countTrie: PatternTrie<RuleDefinition> = new PatternTrie([countRule, unitCountRule]);

export const getRuleTrie = memoize(
  (ruleset: Ruleset): PatternTrie<RuleDefinition> =>
    new PatternTrie([...ruleset.words, pointsRule, ...(ruleset.conditions ?? []), ...abilityRules]),
);
