// The tables of an adventuring day: where it goes wrong, and what is left after each fight.
import { computeWilsonInterval } from '../../../probability/statistics.js';
import type { Estimate, Table } from '../../api/solution.js';
import { Combatants } from '../rules/combatants.js';
import type { Encounter, EncounterTotals } from '../rules/totals.js';
import { listTrackedResources } from '../sampled/day.js';
import { describeFight, getCombatantNames, numberDuplicateNames } from './names.js';

export function buildDayTables({ fights }: Encounter, totals: EncounterTotals, runs: number): Table[] {
  const { fightsWon, fightsWithDrop, fightsWithDeath, fightRounds, remaining } = totals;
  const estimateProbability = (count: number): Estimate => ({
    value: count / runs,
    interval: computeWilsonInterval(count / runs, runs),
  });
  const fightRows = fights.map((fight, i) => {
    const reachedCount = i === 0 ? runs : fightsWon[i - 1];
    const counts = [reachedCount, reachedCount - fightsWon[i], fightsWithDrop[i], fightsWithDeath[i]];
    const label = describeFight(fight, i) + fight.rests.map(rest => `, after a ${rest} rest`).join('');
    return [label, ...counts.map(estimateProbability), fightRounds[i] / (reachedCount || 1)];
  });
  const names = numberDuplicateNames(getCombatantNames(fights[0].heroes, []));
  const resources = new Combatants(fights[0].heroes, []).heroes.flatMap((hero, i) =>
    listTrackedResources(hero).map(({ name, capacity }) => ({ label: `${names[i]}: ${name}`, capacity })),
  );
  const wonFightIndices = [...fights.keys()].filter(i => fightsWon[i] > 0);
  const resourceRows = resources
    .map(({ label, capacity }, index) => [
      label,
      capacity,
      ...wonFightIndices.map(i => remaining[i * resources.length + index] / fightsWon[i]),
    ])
    .filter(([, capacity]) => capacity !== 0);
  const chanceNames = ['Reached', 'Day ends here', 'A hero drops', 'A hero dies'];
  return [
    {
      title: 'Fight by fight',
      columns: [
        { name: 'Fight', format: 'text' },
        ...chanceNames.map(name => ({ name, format: 'percent' as const })),
        { name: 'Rounds', format: 'number' },
      ],
      rows: fightRows,
      chart: { kind: 'bars', columns: chanceNames.slice(1), axis: 'Chance' },
    },
    {
      title: 'Left after each fight that is won',
      columns: [
        { name: 'Resource', format: 'text' },
        { name: 'Full', format: 'count' },
        ...wonFightIndices.map(i => ({ name: `Fight ${i + 1}`, format: 'number' as const })),
      ],
      rows: resourceRows,
    },
  ];
}
