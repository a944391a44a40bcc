// Partial evaluation of the conditional clauses in a profile, and the decorator that gives a ruleset its conditions.
import { formatConditions } from './clause-format.js';
import type { Clause, Condition, ConditionDefinition, Value } from './definitions.js';
import type { ConditionalProfile, Group, Matchup, Profile } from './matchup.js';
import { mergeClauses } from './merge.js';
import type { Ruleset } from './ruleset.js';
import type { Explanation, InactiveRule } from './solution.js';

export type SideName = 'left' | 'right';

/** The name under which a conditional clause is listed as idle. */
export function getIdleRuleName({ definition, conditions }: Clause, { kind }: Pick<Matchup, 'kind'>, side: SideName): string {
  return `${definition.name} ${formatConditions(conditions!)}${kind === 'fights' && side === 'right' ? ' (right side)' : ''}`;
}

/** Evaluates the conditions of one matchup, and records which clauses ever hold. */
export class ConditionEvaluator {
  /** Assumptions that the explanation should state. */
  readonly notes = new Set<string>();
  private readonly failures = { left: new Map<Clause, Condition>(), right: new Map<Clause, Condition>() };
  private readonly heldClauses = { left: new Set<Clause>(), right: new Set<Clause>() };

  /**
   * Merges into `profile` each conditional clause that holds by `test`, drops each that does not, and keeps each that is
   * undecided. Without `side`, the outcome is not recorded. `transform` is applied to each clause before it is merged.
   */
  resolve<P extends object>(
    profile: P,
    side: SideName | undefined,
    test: (condition: Condition, clause: Clause) => boolean | undefined,
    transform: (clause: Clause) => Clause = clause => clause,
  ): P {
    const { conditional } = profile as ConditionalProfile;
    if (!conditional) return profile;
    const satisfied: Clause[] = [];
    const pending: Clause[] = [];
    for (const clause of conditional) {
      const outcomes = clause.conditions!.map(condition => test(condition, clause));
      const failedIndex = outcomes.indexOf(false);
      if (failedIndex >= 0) {
        if (side) this.failures[side].set(clause, clause.conditions![failedIndex]);
      } else if (outcomes.includes(undefined) || pending.some(({ definition }) => definition === clause.definition)) {
        // A clause waits for the earlier clauses of its rule, so that they are merged in source order.
        pending.push(clause);
      } else {
        satisfied.push({ ...transform(clause), conditions: undefined });
        if (side) this.heldClauses[side].add(clause);
      }
    }
    return mergeClauses(satisfied, { ...profile, conditional: pending.length > 0 ? pending : undefined }) as P;
  }

  /** Adds the clauses that never held to `explanation`, and removes the idle situations that a condition reads. */
  amendExplanation(explanation: Explanation, matchup: Matchup): Explanation {
    const idle = new Map<string, InactiveRule>();
    const readNames = new Set<string | undefined>();
    for (const side of ['left', 'right'] as const) {
      const heldNames = new Set([...this.heldClauses[side]].map(clause => getIdleRuleName(clause, matchup, side)));
      for (const clause of listConditionalClauses(matchup[side])) {
        for (const { definition } of clause.conditions!) readNames.add(definition.situationName);
        const rule = getIdleRuleName(clause, matchup, side);
        const failure = this.failures[side].get(clause);
        if (!heldNames.has(rule) && (failure || !idle.has(rule)))
          idle.set(rule, { rule, reason: failure?.definition.explainFailure(failure) ?? 'no attack is made that it applies to' });
      }
    }
    return {
      ...explanation,
      idle: [...(explanation.idle ?? []).filter(({ rule }) => !readNames.has(rule)), ...idle.values()],
      notes: [...(explanation.notes ?? []), ...this.notes],
    };
  }
}

export function testCondition<Facts>(condition: Condition, facts: Facts): boolean | undefined {
  return (condition.definition as ConditionDefinition<Facts>).test(condition, facts);
}

function listConditionalClauses(groups: readonly Group[]): Clause[] {
  return groups.flatMap(({ model, attacks }) =>
    [model, ...attacks].flatMap(profile => (profile as ConditionalProfile).conditional ?? []),
  );
}

export function hasConditionalClause(groups: readonly Group<object, object>[]): boolean {
  for (const { model, attacks } of groups) {
    if ((model as ConditionalProfile).conditional) return true;
    for (const attack of attacks) if ((attack as ConditionalProfile).conditional) return true;
  }
  return false;
}

/** Defines `if PHRASE` and `if not PHRASE`. The first of `phrases` is canonical. */
export function defineFlagCondition<Facts>(
  definition: Pick<ConditionDefinition, 'key' | 'help'> &
    Partial<Pick<ConditionDefinition, 'side' | 'situationName' | 'bearerKeys' | 'fitsAttack'>>,
  phrases: readonly string[],
  reasons: readonly [ifFalse: string, ifTrue: string],
  holds: (facts: Facts) => boolean | undefined,
): ConditionDefinition<Facts> {
  return {
    category: 'condition',
    name: `If ${phrases[0]}`,
    section: 'Conditions',
    side: 'either',
    combine: 'list',
    spellings: phrases.flatMap(phrase => [`if ${phrase}`, { text: `if not ${phrase}`, means: false }]),
    example: `if ${phrases[0]}`,
    format: (value: Value) => `if ${value ? '' : 'not '}${phrases[0]}`,
    test(condition, facts) {
      const fact = holds(facts);
      return fact === undefined ? undefined : fact === condition.value;
    },
    explainFailure: ({ value }) => reasons[value ? 0 : 1],
    ...definition,
  };
}

/** What a condition can read if it cannot change during a matchup. */
export interface StaticFacts<Model = Profile, Attack = Profile> {
  readonly matchup: Matchup<Model, Attack>;
  readonly side: SideName;
  readonly group: Group<Model, Attack>;
  /** Undefined for a clause of the model. */
  readonly attack: Attack | undefined;
}

function resolveStaticConditions(matchup: Matchup, evaluator: ConditionEvaluator): Matchup {
  const resolveSide = (side: SideName): readonly Group[] =>
    matchup[side].map(group => {
      const resolveProfile = (profile: Profile, attack?: Profile): Profile =>
        evaluator.resolve(profile, side, condition => testCondition<StaticFacts>(condition, { matchup, side, group, attack }));
      return {
        ...group,
        model: resolveProfile(group.model),
        attacks: group.attacks.map(attack => resolveProfile(attack, attack)),
      };
    });
  return { ...matchup, left: resolveSide('left'), right: resolveSide('right') };
}

export interface ConditionResolver {
  /** Whether `matchup` needs `resolve`. By default, whether it has a conditional clause. */
  isNeeded?(matchup: Matchup): boolean;
  /** Returns the matchup that the engine solves. It must keep the groups of each side in order. */
  resolve(matchup: Matchup, evaluator: ConditionEvaluator): Matchup;
}

/**
 * Returns `ruleset` with `conditions`. Its engine gets each matchup from `resolver`. The default resolver evaluates every
 * condition once, with `StaticFacts`, so that the engine never sees one.
 */
export function addConditions(
  ruleset: Ruleset,
  conditions: readonly ConditionDefinition[],
  resolver: ConditionResolver = { resolve: resolveStaticConditions },
): Ruleset {
  const { sampling, findBestOrder, prepareTarget } = ruleset;
  const isNeeded = (matchup: Matchup): boolean =>
    hasConditionalClause(matchup.left) || hasConditionalClause(matchup.right) || resolver.isNeeded?.(matchup) === true;
  const resolve = (matchup: Matchup): Matchup =>
    isNeeded(matchup) ? resolver.resolve(matchup, new ConditionEvaluator()) : matchup;
  return {
    ...ruleset,
    conditions,
    check: (matchup, cache) => ruleset.check(resolve(matchup), cache),
    solve(matchup, cache, samples) {
      if (!isNeeded(matchup)) return ruleset.solve(matchup, cache, samples);
      const evaluator = new ConditionEvaluator();
      const solution = ruleset.solve(resolver.resolve(matchup, evaluator), cache, samples);
      return { ...solution, explain: () => evaluator.amendExplanation(solution.explain(), matchup) };
    },
    prepareTarget:
      prepareTarget &&
      ((matchup, cache) => {
        if (!isNeeded(matchup)) return prepareTarget(matchup, cache);
        const evaluator = new ConditionEvaluator();
        const prepared = prepareTarget(resolver.resolve(matchup, evaluator), cache);
        return { ...prepared, listInactiveRules: () => evaluator.amendExplanation({}, matchup).idle! };
      }),
    sampling: sampling && { ...sampling, createJobs: matchup => sampling.createJobs(resolve(matchup)) },
    findBestOrder: findBestOrder && ((matchup, cache) => findBestOrder(resolve(matchup), cache)),
  };
}
