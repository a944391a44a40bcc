// A table of preformatted cells, so that every renderer shows the same values.
import type { Table } from '../rulesets/api/solution.js';
import { formatValue, formatWithMargin } from './format.js';

export interface TextTable {
  readonly title?: string;
  /** In a matrix, the name of the axis whose values head the columns after the first. */
  readonly columnAxisName?: string;
  readonly columns: readonly TextTableColumn[];
  /** The first cell of each row is its header. */
  readonly rows: readonly (readonly string[])[];
  /** A page collapses a secondary table. */
  readonly isSecondary?: boolean;
  /** The relative length of each row's bar, from 0 to 1. */
  readonly bars?: readonly number[];
  /** Index of the column after which the bars are drawn; the last column by default. */
  readonly barColumnIndex?: number;
  /** The shading intensity of each cell after the row header, from 0 to 1. */
  readonly shades?: readonly (readonly number[])[];
}

export interface TextTableColumn {
  readonly name: string;
  readonly numeric: boolean;
}

export function createTextColumn(name: string): TextTableColumn {
  return { name, numeric: false };
}

export function createNumberColumn(name: string): TextTableColumn {
  return { name, numeric: true };
}

/** Scales `values` to the range 0 to 1 by dividing by their maximum. */
export function normalizeBarLengths(values: readonly (number | undefined)[]): number[] {
  const maxValue = values.reduce<number>((max, value) => Math.max(max, value ?? 0), 0);
  return values.map(value => (maxValue > 0 ? Math.max(0, value ?? 0) / maxValue : 0));
}

export function formatTable({ title, columns, rows }: Table): TextTable {
  const formatCell = (cell: Table['rows'][number][number], column: number): string => {
    const { format } = columns[column];
    if (typeof cell === 'string' || format === 'text') return String(cell);
    return typeof cell === 'number' ? formatValue(cell, format) : formatWithMargin(cell.value, cell.interval, format);
  };
  return {
    title,
    columns: columns.map(({ name, format }) => ({ name, numeric: format !== 'text' })),
    rows: rows.map(row => row.map(formatCell)),
  };
}
