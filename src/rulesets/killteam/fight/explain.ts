// The explanation of a fight: its outcomes, compared with those if both sides always strike.
import type { Distribution } from '../../../probability/distribution.js';
import type { Explanation, Table } from '../../api/solution.js';
import { formatPercent } from '../../shared/explanation-text.js';
import { findInactiveRules } from '../inactive-rules.js';
import { expandOperatives, getCurrentWounds, type KillTeamMatchup, type Operative } from '../profiles.js';
import { computeFightResult, type FightResult } from './result.js';

export function explainFight(matchup: KillTeamMatchup, result: FightResult): Explanation {
  const { left, right, steps } = matchup;
  const describeStrategies = (side: readonly Operative[]): string =>
    [...new Set(side.map(({ model }) => model.strategy ?? 'best'))].join(' and ');
  const withStrikeStrategy = (side: readonly Operative[]): Operative[] =>
    side.map(group => ({ ...group, model: { ...group.model, strategy: 'strike' } }));
  const strategyLabel = `${describeStrategies(left)} against ${describeStrategies(right)}`;
  const strikeOnlyResult =
    strategyLabel === 'strike against strike'
      ? undefined
      : computeFightResult({ ...matchup, left: withStrikeStrategy(left), right: withStrikeStrategy(right) });
  const roundLimit = Math.min(...[...left, ...right].map(({ attacks: [weapon] }) => weapon?.limited ?? Infinity));
  return {
    idle: findInactiveRules(matchup),
    notes: [
      ...(strikeOnlyResult
        ? [
            `The strategies are ${strategyLabel}. If both always strike, the left side kills ${formatPercent(strikeOnlyResult.kill)} of the time and dies ${formatPercent(strikeOnlyResult.death)}.`,
          ]
        : []),
      ...(expandOperatives(left).length > 1
        ? ['The operatives fight in turn while the enemy stands. Death means that all of them fall.']
        : []),
      ...(roundLimit < (steps.rounds ?? 1)
        ? [`A Limited weapon ends ${left.length > 1 ? 'its fights' : 'the fighting'} after round ${roundLimit}.`]
        : []),
    ],
    killByRound: steps.rounds ? result.killByRound : undefined,
    tables: [
      buildResultsTable([
        [strategyLabel, result],
        ...(strikeOnlyResult ? [['strike against strike', strikeOnlyResult] as const] : []),
      ]),
      buildWoundsTable(matchup, result),
    ],
  };
}

function buildResultsTable(results: readonly (readonly [string, FightResult])[]): Table {
  const canBothBeIncapacitated = results.some(([, { bothIncapacitated }]) => bothIncapacitated > 0);
  const outcomeColumns = ['Kill', 'Both stand', ...(canBothBeIncapacitated ? ['Both fall'] : []), 'Die'];
  return {
    title: 'How the fight ends',
    columns: [
      { name: 'Strategies', format: 'text' },
      ...outcomeColumns.map(name => ({ name, format: 'percent' as const })),
      { name: 'Damage', format: 'number' },
      { name: 'Taken', format: 'number' },
    ],
    rows: results.map(([name, { kill, death, bothIncapacitated, damage, damageTaken }]) => [
      name,
      ...[
        kill - bothIncapacitated,
        1 - kill - death + bothIncapacitated,
        ...(canBothBeIncapacitated ? [bothIncapacitated] : []),
        death - bothIncapacitated,
      ].map(probability => Math.min(1, Math.max(0, probability))),
      damage.mean,
      damageTaken.mean,
    ]),
    chart: { kind: 'stacked', columns: outcomeColumns, axis: 'Chance' },
  };
}

function buildWoundsTable({ left, right }: KillTeamMatchup, { damage, damageTaken }: FightResult): Table {
  const sides = [left, right].map((side, i): [name: string, wounds: number, lost: Distribution] => [
    `${i === 0 ? 'Left' : 'Right'}${side.length === 1 && side[0].name ? `: ${side[0].name}` : ' side'}`,
    expandOperatives(side).reduce((sum, { model }) => sum + getCurrentWounds(model), 0),
    i === 0 ? damageTaken : damage,
  ]);
  const rows = Array.from({ length: Math.max(sides[0][1], sides[1][1]) + 1 }, (_, remaining) => [
    remaining,
    ...sides.map(([, wounds, lost]) => Math.min(1, lost.getProbability(wounds - remaining))),
  ]);
  const names = sides.map(([name]) => name);
  return {
    title: 'Wounds left',
    columns: [{ name: 'Wounds left', format: 'count' }, ...names.map(name => ({ name, format: 'percent' as const }))],
    // Up to 40 rows, keep the zero-probability rows so that the chart's axis is evenly spaced.
    rows: rows.length <= 40 ? rows : rows.filter(([, own, other]) => own > 0 || other > 0),
    chart: { kind: 'columns', columns: names, axis: 'Chance' },
  };
}
