// The `buffs` step: the gain from each common buff.
import { errorBudget } from '../../probability/error-budget.js';
import { formatClause } from '../../rulesets/api/clause-format.js';
import type { Clause } from '../../rulesets/api/definitions.js';
import type { Matchup } from '../../rulesets/api/matchup.js';
import { findStatistic, getRankingKey } from '../../rulesets/api/objective.js';
import type { Ruleset } from '../../rulesets/api/ruleset.js';
import type { Column, Solution } from '../../rulesets/api/solution.js';
import { formatPercent, formatRounded } from '../../rulesets/shared/explanation-text.js';
import { parseClauseText } from '../binding/clause-text.js';
import { applyClauses } from '../binding/apply-clauses.js';
import { usingRule } from '../binding/ability-definitions.js';
import { createGroups, toExpandedGroup } from '../binding/profiles.js';
import { getRole } from '../binding/roles.js';
import { getRuleTrie } from '../binding/ruleset-tries.js';
import type { Solver } from '../execution/solver.js';
import { listOptionalAbilities } from '../results/abilities.js';
import { throwStepError, type Step, type StepResult } from './step.js';

interface Buff {
  readonly text: string;
  readonly clauses: readonly Clause[];
}

/** The ruleset's common buffs, then the left side's optional abilities that are not in use. */
function listBuffs(matchup: Matchup, { ruleset, cache }: Solver): Buff[] {
  const commonBuffs = ruleset.buffs.map(text => ({
    text,
    clauses: cache.get(parseClauseText, text, () => parseClauseText(text, getRuleTrie(ruleset))!),
  }));
  const abilityBuffs = listOptionalAbilities(matchup)
    .filter(({ side, isUsed }) => side === 'left' && !isUsed)
    .map(({ name }) => ({
      text: formatClause(usingRule, name),
      clauses: [{ definition: usingRule, value: name, qualifiers: [], span: matchup.span, origin: matchup }],
    }));
  return [...commonBuffs, ...abilityBuffs];
}

/** Returns undefined if the buff does not apply to these attacks. */
function solveWithBuff({ clauses }: Buff, matchup: Matchup, solver: Solver): Solution | undefined {
  if (matchup.kind === 'vs' && clauses.some(({ definition }) => definition.side === 'target')) return undefined;
  const buffed = matchup.left
    .map(toExpandedGroup)
    .map(group => (group.attacks.length > 0 || clauses[0].definition === usingRule ? applyClauses([group], clauses)[0] : group));
  return solver.trySolve({ ...matchup, left: createGroups(buffed, getRole(matchup, 'left'), solver.ruleset) });
}

function rankBuffs(matchup: Matchup, solver: Solver): StepResult {
  const { ruleset } = solver;
  const baseline = solver.solve(matchup);
  const { destructionChance } = ruleset.objective;
  const rankingKey = getRankingKey([baseline], ruleset.objective);
  const byChance = rankingKey in baseline.chances;
  const { label } = (byChance ? ruleset.chances : ruleset.metrics)[rankingKey];
  const getValue = (solution: Solution): number => findStatistic(solution, rankingKey)!;
  const base = getValue(baseline);
  const ranked = listBuffs(matchup, solver)
    .flatMap(buff => {
      const solution = solveWithBuff(buff, matchup, solver);
      const gain = solution ? getValue(solution) - base : 0;
      return solution ? [{ buff: buff.text, solution, gain: Math.abs(gain) < errorBudget ? 0 : gain }] : [];
    })
    .sort((a, b) => (Math.abs(b.gain - a.gain) < errorBudget ? 0 : b.gain - a.gain));

  const showsDestruction = findStatistic(baseline, destructionChance) !== undefined;
  const columns: Column[] = [
    { name: 'Buff', format: 'text' },
    { name: label, format: byChance ? 'percent' : 'number' },
    { name: 'Gain', format: byChance ? 'percentGain' : 'gain' },
    ...(byChance ? [] : [{ name: 'Relative gain', format: 'percentGain' } as const]),
    ...(showsDestruction ? [{ name: ruleset.chances[destructionChance!].label, format: 'percent' } as const] : []),
  ];
  const rows = ranked.map(({ buff, solution, gain }) => [
    buff,
    getValue(solution),
    gain,
    ...(byChance ? [] : [base > 0 ? gain / base : 0]),
    ...(showsDestruction ? [Math.min(1, solution.chances[destructionChance!])] : []),
  ]);
  const [best] = ranked;
  const text =
    best?.gain > 0
      ? `The best is ${best.buff}, which adds ${byChance ? formatPercent(best.gain) : formatRounded(best.gain)} to ${label.toLowerCase()}.`
      : 'None of the common buffs adds anything.';
  return {
    answer: { question: 'buffs', value: best?.gain ?? 0, format: byChance ? 'percent' : 'number', text },
    table: {
      title: 'What each buff adds',
      columns,
      rows,
      chart: { kind: 'bars', columns: ['Gain'], axis: `Gain in ${label.toLowerCase()}` },
    },
  };
}

export const buffsStep: Step = {
  key: 'buffs',
  name: 'Buffs',
  spellings: ['buffs'],
  help: 'Ranks what each common buff and each unused optional ability of the left side would add.',
  example: 'buffs',
  validate(clause, { game }) {
    if ((game as Ruleset).buffs.length === 0)
      throwStepError(clause, `${game.title} has no common buffs.`, 'Compare rules with braces instead.');
  },
  evaluate: (_clause, { matchup, solver }) => rankBuffs(matchup!, solver),
};
