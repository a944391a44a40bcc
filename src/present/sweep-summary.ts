// Summarises a sweep that is too large to tabulate: its best and worst results, and the marginal means of each axis.
import { formatThousands } from '../base/limits.js';
import type { Question } from '../language/index.js';
import { formatValue, missingValueText } from './format.js';
import { createRankedTable } from './ranked-table.js';
import { formatStatisticTitle, type Statistic } from './statistics.js';
import { downsample, formatAxisNames, sortBestFirst, type Facet, type NamedResult } from './sweep-layout.js';
import { createNumberColumn, createTextColumn, normalizeBarLengths, type TextTable } from './text-table.js';

const maxTabulatedResults = 2500;
const [bestRowCount, worstRowCount] = [20, 5];
const maxAxisRows = 12;

export function isSummarized({ results }: Question): boolean {
  return results.length > maxTabulatedResults;
}

export function describeSummary({ results }: Question): string {
  return (
    `This is a summary: a sweep of more than ${formatThousands(maxTabulatedResults)} results is not listed in full. ` +
    `For all ${formatThousands(results.length)}, run the script with \`wcalc --csv\` or \`--json\`, or vary less.`
  );
}

/** Creates a table of the first rows of `rankedRows`, and one of the last. */
function createExtremeTables<T>(rankedRows: readonly T[], createTable: (rows: readonly T[]) => TextTable): TextTable[] {
  const parts = [
    ['best', rankedRows.slice(0, bestRowCount)],
    ['worst', rankedRows.slice(bestRowCount).slice(-worstRowCount)],
  ] as const;
  return parts
    .filter(([, rows]) => rows.length > 0)
    .map(([name, rows]) => ({
      ...createTable(rows),
      title: `The ${name} ${rows.length} of ${formatThousands(rankedRows.length)}`,
      // Bars on two scales would be misread.
      bars: undefined,
    }));
}

/** Appends a column for each answer that has text, such as an optimiser's choice. */
function appendAdviceColumns(table: TextTable, rows: readonly NamedResult[]): TextTable {
  const answers = [...rows[0].result.answers.entries()].filter(
    ([, { text, format }]) => text !== undefined && format !== 'count',
  );
  return {
    ...table,
    columns: [...table.columns, ...answers.map(([, { question }]) => createTextColumn(`Answer to ${question}`))],
    rows: table.rows.map((cells, row) => [
      ...cells,
      ...answers.map(([index]) => rows[row].result.answers[index]?.text ?? missingValueText),
    ]),
  };
}

function createOverallTables({ axes }: Question, facets: readonly Facet[], primary: Statistic): TextTable[] {
  const rows = facets.flatMap(facet => facet.rows.map(row => ({ ...row, facetName: facet.name })));
  const rowAxisName = axes.at(-2)!.name;
  return createExtremeTables(
    sortBestFirst(rows, ({ overall }) => overall, primary),
    visibleRows => ({
      columns: [
        createTextColumn(
          axes
            .slice(0, -1)
            .map(({ name }) => name)
            .join(', '),
        ),
        createNumberColumn(`${primary.label}, overall`),
      ],
      rows: visibleRows.map(({ facetName, name, overall }) => [
        facetName ? `${facetName}, ${rowAxisName} ${name}` : name,
        formatValue(overall, primary.format),
      ]),
    }),
  );
}

/** For each value of the axis, the minimum, unweighted mean and maximum of `primary` over the results that have it. */
function createAxisTable({ axes, positions, results }: Question, axisIndex: number, primary: Statistic): TextTable {
  const { name, values } = axes[axisIndex];
  const totals = values.map(label => ({ label, count: 0, sum: 0, min: Infinity, max: -Infinity }));
  results.forEach((result, index) => {
    const value = primary.getValue(result);
    if (value === undefined) return;
    const total = totals[positions[index][axisIndex]];
    total.count++;
    total.sum += value;
    total.min = Math.min(total.min, value);
    total.max = Math.max(total.max, value);
  });
  const rows = downsample(totals, maxAxisRows).filter(({ count }) => count > 0);
  const selection = rows.length < values.length ? ` (${rows.length} of its ${formatThousands(values.length)} values)` : '';
  return {
    title: `${formatStatisticTitle(primary)}, by ${name}${selection}`,
    columns: [createTextColumn(name), ...['Lowest', 'Highest', 'Mean'].map(createNumberColumn)],
    rows: rows.map(({ label, count, sum, min, max }) => [
      label,
      ...[min, max, sum / count].map(value => formatValue(value, primary.format === 'count' ? 'number' : primary.format)),
    ]),
    bars: normalizeBarLengths(rows.map(({ count, sum }) => sum / count)),
  };
}

/** `facets` is given if the sweep has weights and several axes. Its rows are then ranked in place of single results. */
export function createSummaryTables(
  question: Question,
  namedResults: readonly NamedResult[],
  facets: readonly Facet[] | undefined,
  primary: Statistic,
  statistics: readonly Statistic[],
): TextTable[] {
  const extremeTables = facets
    ? createOverallTables(question, facets, primary)
    : createExtremeTables(
        sortBestFirst(namedResults, ({ result }) => primary.getValue(result), primary),
        rows => appendAdviceColumns(createRankedTable(formatAxisNames(question), rows, primary, statistics), rows),
      );
  const axisTables = question.axes.length > 1 ? question.axes.map((_, index) => createAxisTable(question, index, primary)) : [];
  return [...extremeTables, ...axisTables];
}
