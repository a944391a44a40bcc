// Summarizes the named abilities of a question's results: those left out, those applied and those available.
import { formatThousands } from '../base/limits.js';
import type { AbilityReport, Question, Result } from '../language/index.js';
import { formatTruncatedList } from './format.js';
import { createTextColumn } from './text-table.js';
import type { AbilityNotice, AbilitySummary } from './view-model.js';

type Status = AbilityReport['status'];

/** One ability of one side, merged over the results that have it. */
interface AbilityEntry {
  readonly name: string;
  readonly side: AbilityReport['side'];
  status: Status;
  readonly clauses: Set<string>;
  readonly resultIndices: number[];
}

/** The status of an ability needs the result's explanation, which costs more than solving it. */
const maxInspectedResults = 2000;
const maxNamesInNotice = 5;

const statusLabels: Record<Status, string> = {
  unsupported: 'left out',
  applied: 'applied',
  available: 'available',
  inactive: 'no effect here',
};

/** Precedes each figure of an incomplete result in a table that may also have complete ones. */
export function markIncomplete(text: string, { complete }: Result): string {
  return complete ? text : `*${text}`;
}

/** The first results, and the first incomplete ones. */
function selectResultIndices(results: readonly Result[]): number[] {
  const indices = [...results.keys()];
  const laterIncomplete = indices.slice(maxInspectedResults).filter(index => !results[index].complete);
  return [...indices.slice(0, maxInspectedResults), ...laterIncomplete.slice(0, maxInspectedResults)];
}

/** An ability that is applied in any result counts as applied. */
function collectEntries(results: readonly Result[], indices: readonly number[]): AbilityEntry[] {
  const entries = new Map<string, AbilityEntry>();
  for (const index of indices)
    for (const { name, side, status, clauses } of results[index].abilities) {
      const key = `${side} ${status === 'inactive' ? 'applied' : status} ${name}`;
      const entry = entries.get(key) ?? { name, side, status, clauses: new Set(), resultIndices: [] };
      entries.set(key, entry);
      if (status === 'applied') entry.status = status;
      for (const clause of clauses) entry.clauses.add(clause);
      entry.resultIndices.push(index);
    }
  return [...entries.values()];
}

/** Names the alternatives that have the ability, on the axis where they are the smallest fraction; or else its side. */
function describeHolders({ side, resultIndices }: AbilityEntry, { axes, positions }: Question): string {
  const [narrowest] = axes
    .map(({ values }, axis) => {
      const names = [...new Set(resultIndices.map(index => values[positions[index][axis]]))];
      return { names, fraction: names.length / values.length };
    })
    .filter(({ fraction }) => fraction < 1)
    .sort((a, b) => a.fraction - b.fraction);
  const sideName = side === 'left' ? 'Attacker' : 'Target';
  return narrowest ? `${sideName}: ${formatTruncatedList(narrowest.names)}` : sideName;
}

function formatNames(entries: readonly AbilityEntry[]): string {
  const names = [...new Set(entries.map(({ name }) => name))];
  if (names.length <= maxNamesInNotice) return names.join('; ');
  return `${names.slice(0, maxNamesInNotice - 1).join('; ')} and ${formatThousands(names.length - maxNamesInNotice + 1)} more`;
}

function createNotices(entries: readonly AbilityEntry[], results: readonly Result[]): AbilityNotice[] {
  const createNotice = (
    status: AbilityNotice['status'],
    label: string,
    formatText: (names: string) => string,
  ): AbilityNotice[] => {
    const matchingEntries = entries.filter(entry => entry.status === status);
    return matchingEntries.length === 0 ? [] : [{ status, label, text: formatText(formatNames(matchingEntries)) }];
  };
  const incompleteCount = results.filter(({ complete }) => !complete).length;
  const subject =
    results.length === 1
      ? 'this result leaves'
      : `the results marked * (${formatThousands(incompleteCount)} of ${formatThousands(results.length)}) leave`;
  return [
    ...createNotice('unsupported', 'Incomplete', names => `${subject} out ${names}, which wcalc cannot model.`),
    ...createNotice('applied', 'Applied', names => `${names}.`),
    ...createNotice('available', 'Available, not used', names => `${names}.`),
  ];
}

export function createAbilitySummary(question: Question): AbilitySummary {
  const { results } = question;
  const indices = selectResultIndices(results);
  const entries = collectEntries(results, indices);
  if (entries.length === 0) return { notices: [] };
  const rows = Object.entries(statusLabels).flatMap(([status, label]) =>
    entries
      .filter(entry => entry.status === status)
      .map(entry => [entry.name, label, describeHolders(entry, question), [...entry.clauses].join(', ')]),
  );
  const title = indices.length < results.length ? `Abilities in ${formatThousands(indices.length)} of the results` : undefined;
  return {
    notices: createNotices(entries, results),
    table: { title, columns: ['Ability', 'Status', 'Of', 'Effect'].map(createTextColumn), rows },
  };
}
