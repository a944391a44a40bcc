// Lays out a table as fixed-width text.
import type picocolors from 'picocolors';
import { createTextColumn, type TextTable } from './text-table.js';
import { sanitizeLine, padToWidth, getDisplayWidth, wrapText } from './text-width.js';

export type Colors = ReturnType<typeof picocolors.createColors>;

const columnGap = '  ';
const [minBarWidth, maxBarWidth] = [8, 32];
const minTextWidth = 24;

function renderBar(fraction: number, width: number): string {
  const eighths = Math.round(8 * width * fraction);
  return '█'.repeat(eighths >> 3) + ' ▏▎▍▌▋▊▉'[eighths & 7].trim();
}

function computeTotalWidth(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + width + columnGap.length, -columnGap.length);
}

/** If the table exceeds `maxWidth` characters, wraps the headers first and then narrows the widest text columns. */
function computeColumnWidths({ columns, rows }: TextTable, maxWidth: number): number[] {
  const cellWidths = columns.map((_, i) => rows.reduce((max, row) => Math.max(max, getDisplayWidth(row[i])), 0));
  const unwrappedWidths = columns.map(({ name }, i) => Math.max(cellWidths[i], getDisplayWidth(name)));
  if (computeTotalWidth(unwrappedWidths) <= maxWidth) return unwrappedWidths;
  const widths = columns.map(({ name }, i) =>
    Math.max(cellWidths[i], ...wrapText(name, Math.max(10, cellWidths[i])).map(getDisplayWidth)),
  );
  const textColumnIndices = columns.flatMap(({ numeric }, i) => (numeric ? [] : [i])).sort((a, b) => widths[b] - widths[a]);
  for (const i of textColumnIndices)
    widths[i] = Math.max(Math.min(widths[i], minTextWidth), widths[i] - Math.max(0, computeTotalWidth(widths) - maxWidth));
  return widths;
}

/** Splits the column indices into pages of at most `maxWidth` characters. Every page repeats column 0. */
function paginateColumns(widths: readonly number[], maxWidth: number): number[][] {
  const pages = [[0]];
  let usedWidth = widths[0];
  for (let i = 1; i < widths.length; i++) {
    if (usedWidth + columnGap.length + widths[i] > maxWidth && pages.at(-1)!.length > 1) {
      pages.push([0]);
      usedWidth = widths[0];
    }
    pages.at(-1)!.push(i);
    usedWidth += columnGap.length + widths[i];
  }
  return pages;
}

/** Inserts the bars as an extra column if at least `minBarWidth` characters remain. */
function insertBarColumn(
  table: TextTable,
  widths: readonly number[],
  maxWidth: number,
): { table: TextTable; widths: readonly number[]; barIndex?: number } {
  const { columns, rows, bars, barColumnIndex = columns.length - 1 } = table;
  const barIndex = barColumnIndex + 1;
  const width = Math.min(
    barIndex === columns.length ? maxBarWidth : maxBarWidth / 2,
    maxWidth - computeTotalWidth(widths) - columnGap.length,
  );
  if (!bars || width < minBarWidth) return { table, widths };
  return {
    table: {
      ...table,
      columns: columns.toSpliced(barIndex, 0, createTextColumn('')),
      rows: rows.map((row, i) => row.toSpliced(barIndex, 0, renderBar(bars[i], width))),
    },
    widths: widths.toSpliced(barIndex, 0, width),
    barIndex,
  };
}

export function renderTableLines(rawTable: TextTable, maxWidth: number, colors: Colors): string[] {
  const sanitizedTable = {
    ...rawTable,
    columns: rawTable.columns.map(({ name, numeric }) => ({ name: sanitizeLine(name), numeric })),
    rows: rawTable.rows.map(row => row.map(sanitizeLine)),
  };
  const { table, widths, barIndex } = insertBarColumn(sanitizedTable, computeColumnWidths(sanitizedTable, maxWidth), maxWidth);
  const { title, columnAxisName, columns, rows } = table;
  const names = columns.map(({ name }) => name);
  const lines = title ? wrapText(sanitizeLine(title), maxWidth).map(colors.bold) : [];
  for (const page of paginateColumns(widths, maxWidth)) {
    const padCell = (text: string, i: number): string =>
      i === barIndex && text
        ? colors.cyan(text) + ' '.repeat(widths[i] - text.length)
        : padToWidth(text, widths[i], columns[i].numeric);
    const renderRow = (cells: readonly string[], alignBottom: boolean): string[] => {
      const wrappedCells = page.map(i => wrapText(cells[i], widths[i]));
      const height = wrappedCells.reduce((max, { length }) => Math.max(max, length), 1);
      const getCellLine = (cellLines: readonly string[], line: number): string =>
        cellLines[alignBottom ? line - height + cellLines.length : line] ?? '';
      return Array.from({ length: height }, (_, line) =>
        page
          .map((i, n) => padCell(getCellLine(wrappedCells[n], line), i))
          .join(columnGap)
          .trimEnd(),
      );
    };
    const separator = page.map(i => (i === barIndex ? ' ' : '─').repeat(widths[i])).join(columnGap);
    if (page[1] > 1) lines.push('');
    if (columnAxisName) lines.push(colors.dim(' '.repeat(widths[0]) + columnGap + sanitizeLine(columnAxisName)));
    if (names.some(Boolean)) lines.push(...[...renderRow(names, true), separator.trimEnd()].map(colors.dim));
    for (const row of rows) lines.push(...renderRow(row, false));
  }
  return lines;
}
