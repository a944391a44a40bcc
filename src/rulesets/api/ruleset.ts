import type { SourceFile } from '../../base/source.js';
import type { Matchup, Profile } from './matchup.js';
import type { StatementCache } from './statement-cache.js';
import type { Objective } from './objective.js';
import type { OrderSearchResult } from './order-search.js';
import type { PreparedTarget } from './prepared-target.js';
import type { Solution } from './solution.js';
import type { ClauseDefinition, ConditionDefinition, RuleDefinition } from './definitions.js';

export interface MetricInfo {
  /** For headings and axes: "Models slain", "Target destroyed". */
  readonly label: string;
  /** True if a lower value favours the left side, which reverses rankings. */
  readonly lowerIsBetter?: boolean;
}

/** The keys of the metrics and chances that a matchup will have. */
export interface MetricKeys {
  readonly metrics: readonly string[];
  readonly chances: readonly string[];
}

/** The description of a game that results carry. */
export interface Game {
  /** As typed after `ruleset`. */
  readonly name: string;
  /** The game and its edition. */
  readonly title: string;
  readonly metrics: Readonly<Record<string, MetricInfo>>;
  readonly chances: Readonly<Record<string, MetricInfo>>;
  readonly objective: Objective;
}

/** One way to play a matchup, which an optimiser evaluates. */
export interface Candidate<M> {
  /** What to do, as an instruction without its full stop. */
  readonly advice: string;
  readonly matchup: M;
}

export interface StepDefinition<M = Matchup> extends ClauseDefinition {
  /** Makes the step an optimiser: each candidate is solved and the best is chosen. The first must be the matchup as written. */
  listCandidates?(matchup: M): Candidate<M>[];
}

export interface Ruleset<Model = Profile, Attack = Profile, Steps = Profile> extends Game {
  /** Other names accepted after `ruleset`, in lower case and without spaces. */
  readonly aliases?: readonly string[];
  /** Editions of one game share this, and so can share names. By default it is `name`. */
  readonly family?: string;
  /** In the order of the printed matchup and of the reference pages. */
  readonly words: readonly RuleDefinition[];
  /** Set by `addConditions`. */
  readonly conditions?: readonly ConditionDefinition[];
  /** The clause that marks the groups after `led by`. Without it the ruleset has no leaders. */
  readonly leaderClause?: string;
  /** The rule that names an action after the spell that `casts` adds. Without it the ruleset has no `casts`. */
  readonly spellTitleRule?: RuleDefinition;
  /** True if `then` on the right side of `fights` starts another fight. */
  readonly hasFightSequences?: boolean;
  /** The notation of pasted profiles that binding rewrites as clauses: rows of unlabelled stats, or rules marked with `*`. */
  readonly pastedNotation?: 'statRows' | 'rareRules';
  /** Each profile has a field for every rule of its scope, undefined where the rule is absent. This speeds up varied input. */
  readonly hasDenseProfiles?: boolean;
  /** In addition to the steps of every ruleset. Their values are passed in `matchup.steps`. */
  readonly steps: readonly StepDefinition<Matchup<Model, Attack, Steps>>[];
  /** The clauses that `| buffs` tries, each added to every attack of the left side. */
  readonly buffs: readonly string[];
  /** A whole matchup, for help and the playground. */
  readonly example: string;
  /** Scripts that come with the ruleset, by the path that imports them. */
  readonly libraries?: Readonly<Record<string, Omit<SourceFile, 'name'>>>;

  /** Throws a diagnostic for a matchup that is invalid or exceeds a limit. Runs for every sweep point before any is solved. */
  check(matchup: Matchup<Model, Attack, Steps>, cache: StatementCache): MetricKeys;
  /** `samples` holds the results of the sampling jobs, in order. */
  solve(matchup: Matchup<Model, Attack, Steps>, cache: StatementCache, samples: readonly unknown[]): Solution;

  /** For a ruleset that samples. Jobs and their results are plain data, so any thread can run them. */
  readonly sampling?: {
    /** Empty if the matchup is solved exactly. */
    createJobs(matchup: Matchup<Model, Attack, Steps>): unknown[];
    run(job: unknown): unknown;
  };
  /**
   * A faster `optimize order` than solving every permutation. The left side has one attack in each group and no `then`.
   * Returns undefined if the permutations should be solved one by one.
   */
  findBestOrder?(matchup: Matchup<Model, Attack, Steps>, cache: StatementCache): OrderSearchResult | undefined;
  /**
   * Enables `allocate` and `cheapest`. The left side is every attacker, joined by `then`. Each has passed `check` alone against
   * the right side, which can be destroyed.
   */
  prepareTarget?(matchup: Matchup<Model, Attack, Steps>, cache: StatementCache): PreparedTarget;
}

/** Erases the profile types, since the language layer treats profiles as opaque. */
export function defineRuleset<Model, Attack, Steps>(ruleset: Ruleset<Model, Attack, Steps>): Ruleset {
  return ruleset as unknown as Ruleset;
}
