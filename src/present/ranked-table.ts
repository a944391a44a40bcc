// A table with one row for each result and one column for each statistic.
import type { Result } from '../language/index.js';
import { markIncomplete } from './abilities-view.js';
import { formatRange, missingValueText } from './format.js';
import { duplicatesProbability, formatStatisticCell, type Statistic } from './statistics.js';
import type { NamedResult } from './sweep-layout.js';
import { createNumberColumn, createTextColumn, normalizeBarLengths, type TextTable } from './text-table.js';

export function createRankedTable(
  rowHeader: string,
  rows: readonly NamedResult[],
  primary: Statistic,
  statistics: readonly Statistic[],
): TextTable {
  const otherStatistics = statistics.filter(
    statistic => statistic !== primary && !rows.every(({ result }) => duplicatesProbability(statistic, result)),
  );
  const formatSpreadCells = (result: Result): string[] => {
    const quartiles = result.metrics[primary.key]?.percentiles;
    return primary.kind !== 'metric' ? [] : [quartiles ? formatRange(quartiles[25], quartiles[75]) : missingValueText];
  };
  return {
    columns: [
      createTextColumn(rowHeader),
      ...[primary.label, ...(primary.kind === 'metric' ? ['Middle half'] : []), ...otherStatistics.map(({ label }) => label)].map(
        createNumberColumn,
      ),
    ],
    rows: rows.map(({ name, result }) => [
      name,
      markIncomplete(formatStatisticCell(primary, result), result),
      ...formatSpreadCells(result),
      ...otherStatistics.map(statistic => formatStatisticCell(statistic, result)),
    ]),
    bars: normalizeBarLengths(rows.map(({ result }) => primary.getValue(result))),
    barColumnIndex: 1,
  };
}
