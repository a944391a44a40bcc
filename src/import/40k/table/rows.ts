// Parses delimited text or worksheets into rows keyed by column. A sheet may contain several tables, each with its own header row.
import { CsvError, parse } from 'csv-parse/sync';
import { getColumnKey, parseHeaderRow, isHeaderRow } from './columns.js';
import type { DatasheetCells } from '../datasheet.js';
import { importLimits } from '../../limits.js';
import { FileError } from '../../../base/file-error.js';
import { checkImportLimit, sanitizeText } from '../../io/text.js';
import type { Worksheet } from '../../io/workbook.js';

export interface Row {
  readonly line: number;
  readonly cells: DatasheetCells;
  /** The non-empty cells of the columns that `getColumnKey` does not recognise. */
  readonly extraCells: readonly (readonly [header: string, cell: string])[];
}

export interface Sheet {
  readonly rows: readonly Row[];
}

export const headerHint = 'A table needs a header row such as Name, A, BS, S, AP, D or Name, T, Sv, W.';

const delimiters = [',', ';', '\t', '|'];
const maxHeaderLine = 100;

/** Finds the first header row, and the delimiter that splits it into the most known columns. */
function findHeader(text: string): { delimiter: string; start: number; line: number } | undefined {
  let line = 0;
  for (const { 0: row, index } of text.slice(0, importLimits.tableLength).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (++line > maxHeaderLine) break;
    const countKnownColumns = (delimiter: string): number =>
      isHeaderRow(row.split(delimiter)) ? row.split(delimiter).filter(getColumnKey).length : 0;
    const [delimiter] = delimiters.toSorted((a, b) => countKnownColumns(b) - countKnownColumns(a));
    if (countKnownColumns(delimiter) > 0) return { delimiter, start: index, line };
  }
  return undefined;
}

/** Returns the offset before trailing empty rows, of which a spreadsheet may export a million. */
function findEndOfData(text: string): number {
  let end = text.length;
  for (let offset = end - 1; offset >= 0 && ',;\t| \r\n'.includes(text[offset]); offset--)
    if (text[offset] === '\n') end = offset;
  return end;
}

/** Converts records to rows, under the latest header row. */
class RowCollector {
  private header: readonly string[] = [];
  private columns: readonly (string | undefined)[] = [];

  /** `delimiter` is absent for a worksheet, whose records cannot be split wrongly. */
  constructor(
    readonly rows: Row[],
    private readonly delimiter?: string,
  ) {}

  addRecord(rawRecord: readonly (string | undefined)[], line: number): void {
    const record = Array.from(rawRecord, cell => cell?.trim() ?? '');
    if (isHeaderRow(record)) return void ([this.header, this.columns] = [record, parseHeaderRow(record, line)]);
    const { header, columns, delimiter } = this;
    const filledCellCount = record.filter(Boolean).length;
    if (filledCellCount === 0 || header.length === 0) return;
    const matchesHeader = record.length >= columns.findLastIndex(Boolean) + 1 && !record.slice(header.length).some(Boolean);
    if (delimiter && !matchesHeader && filledCellCount > 1) {
      const fix =
        record.length > header.length
          ? `Put a cell that holds "${delimiter}" in quotes.`
          : 'Give it a cell for each column, unless the file was cut short.';
      throw new FileError(`Line ${line} has ${record.length} cells, but its header row has ${header.length}. ${fix}`);
    }
    const extraCells = record.flatMap((cell, index) =>
      cell && !columns[index] ? [[sanitizeText(header[index] || `number ${index + 1}`), cell] as const] : [],
    );
    const cells = columns.flatMap((column, index) => (column ? [[column, record[index] ?? '']] : []));
    const rowCount = this.rows.push({ line, cells: Object.fromEntries(cells) as DatasheetCells, extraCells });
    checkImportLimit(rowCount, importLimits.rows, 'rows in a table');
  }
}

/** Joins the tables of all `worksheets`. One that has content but no header row is added to `warnings`. */
export function parseWorksheets(worksheets: readonly Worksheet[], warnings: string[]): Sheet {
  const rows: Row[] = [];
  for (const { name, rows: records } of worksheets) {
    const [collector, previousCount] = [new RowCollector(rows), rows.length];
    records.forEach((record, index) => collector.addRecord(record, index + 1));
    if (records.length > 0 && rows.length === previousCount) warnings.push(`The sheet "${name}" has no table of profiles`);
  }
  if (rows.length === 0) throw new FileError(`This workbook has no table of profiles. ${headerHint}`);
  return { rows };
}

/** Returns undefined if `text` has no header row. */
export function parseSheet(text: string): Sheet | undefined {
  const headerLocation = findHeader(text);
  if (!headerLocation) return undefined;
  const collector = new RowCollector([], headerLocation.delimiter);
  const table = text.slice(headerLocation.start, findEndOfData(text));
  checkImportLimit(table.length, importLimits.tableLength, 'characters in a table');
  checkImportLimit(table.split(/\r\n?|\n/).length, importLimits.lines, 'lines in a table');
  try {
    // csv-parse is slow on a row with another cell count than the first, so rows of only delimiters are emptied and skipped.
    parse(table.replace(/^[,;\t| ]+$/gm, ''), {
      delimiter: headerLocation.delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      // Allow a bare quote in a cell, as in the range 24".
      relax_quotes: true,
      skip_empty_lines: true,
      trim: true,
      on_record(record: string[], { lines }) {
        collector.addRecord(record, headerLocation.line + lines - 1);
        return undefined;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;

    const cause = sanitizeText(error.message.split(':')[0].toLowerCase());
    throw new FileError(
      `This table is cut short or damaged by line ${headerLocation.line + Number(error.lines) - 1}: ${cause}. Check its quotes.`,
    );
  }
  return { rows: collector.rows };
}
