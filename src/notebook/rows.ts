// Converts results to tidy rows, for the `data.values` of a chart.
import type { Block, Result } from '../language/index.js';
import { listCsvRecords } from '../present/csv.js';
import type { Row } from './chart-spec.js';

/** One row per result, with the columns of the CSV output. Empty cells are omitted. */
export function listResultRows(blocks: readonly Block[]): Row[] {
  return listCsvRecords(blocks).map(
    record => Object.fromEntries(record.filter(([, cell]) => cell !== undefined && cell !== null)) as Row,
  );
}

/** One row per result, metric and outcome. */
export function listOutcomeRows(results: readonly Result[]): Row[] {
  return results.flatMap(({ label, varied = {}, matchup, metrics }) =>
    Object.entries(metrics).flatMap(([metric, { distribution, cumulativeGreaterOrEqual, cumulativeLessOrEqual }]) =>
      Object.keys(distribution)
        .map(Number)
        .sort((a, b) => a - b)
        .map(value => {
          const columns: Row = {
            metric,
            value,
            chance: distribution[value],
            atLeast: cumulativeGreaterOrEqual[value],
            atMost: cumulativeLessOrEqual[value],
            matchup,
          };
          // Axis names are user-defined and may collide with other column names.
          const axes = Object.entries(varied).map(([name, text]) => [
            Object.hasOwn(columns, name) || name === 'label' ? `${name} (varied)` : name,
            text,
          ]);
          return { ...(label !== undefined && { label }), ...Object.fromEntries(axes), ...columns };
        }),
    ),
  );
}
