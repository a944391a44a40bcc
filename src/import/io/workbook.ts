// Reads the cell values of an Excel workbook (.xlsx), which is a zip archive of XML files.
import { SaxesParser, type SaxesTagPlain } from 'saxes';
import { importLimits } from '../limits.js';
import { FileError } from '../../base/file-error.js';
import { checkImportLimit, decodeText, sanitizeText } from './text.js';
import { extractFiles } from './zip.js';

export interface Worksheet {
  readonly name: string;
  /** By row and column index. Empty rows and cells are holes. */
  readonly rows: readonly (readonly string[])[];
}

const maxColumnCount = 200;

/** Calls `visitElement` at the end of each element, with its local name, its attributes and its own text. */
function parseElements(
  bytes: Uint8Array | undefined,
  visitElement: (name: string, attributes: SaxesTagPlain['attributes'], text: string) => void,
): void {
  if (!bytes) return;
  checkImportLimit(bytes.length, 10 * importLimits.tableLength, 'bytes in a part of a workbook');
  const parser = new SaxesParser();
  let text = '';
  parser.on('error', ({ message }) => {
    throw new FileError(`This workbook is damaged: ${sanitizeText(message)} Save it again.`);
  });
  parser.on('opentag', () => (text = ''));
  parser.on('text', chunk => (text += chunk));
  parser.on('closetag', ({ name, attributes }) => visitElement(name.replace(/^\w+:/, ''), attributes, text));
  parser.write(decodeText(bytes)).close();
}

function parseSharedStrings(bytes: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  let runs: string[] = [];
  parseElements(bytes, (name, _, text) => {
    if (name === 't') runs.push(text);
    // A phonetic reading is not part of the cell's text.
    else if (name === 'rPh') runs.pop();
    else if (name === 'si') [strings[strings.length], runs] = [runs.join(''), []];
  });
  return strings;
}

function parseRows(bytes: Uint8Array | undefined, sharedStrings: readonly string[]): string[][] {
  const rows: string[][] = [];
  let [cells, value, hasFormula]: [string[], string | undefined, boolean] = [[], undefined, false];
  let [rowNumber, columnNumber, totalLength] = [0, 0, 0];
  parseElements(bytes, (name, { r: reference, t: type }, text) => {
    if (name === 'v' || name === 't') value = (value ?? '') + text;
    else if (name === 'f') hasFormula = true;
    else if (name === 'c') {
      const letters = [...(/^[A-Z]{1,3}/.exec(reference ?? '')?.[0] ?? '')];
      columnNumber = letters.reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) || columnNumber + 1;
      if (type === 'e' || (hasFormula && !value && type !== 'str'))
        throw new FileError(
          `The formula in cell ${sanitizeText(reference ?? '')} has no value. Correct it, and save the workbook.`,
        );
      const cell = type === 's' ? sharedStrings[Number(value)] : type === 'b' ? String(value === '1') : value;
      if (cell) checkImportLimit(columnNumber, maxColumnCount, 'columns in a table');
      if (cell) cells[columnNumber - 1] = cell;
      checkImportLimit((totalLength += cell?.length ?? 0), importLimits.tableLength, 'characters in a table');
      [value, hasFormula] = [undefined, false];
    } else if (name === 'row') {
      rowNumber = Number(reference) || rowNumber + 1;
      if (cells.length > 0) checkImportLimit(rowNumber, importLimits.lines, 'lines in a table');
      if (cells.length > 0) rows[rowNumber - 1] = cells;
      [cells, columnNumber] = [[], 0];
    }
  });
  return rows;
}

/** The visible worksheets, in order. Returns undefined if `archive` is not a workbook. A formula gives its stored value. */
export function parseWorkbook(archive: Uint8Array): Worksheet[] | undefined {
  const files = extractFiles(archive, /^xl\/(_rels\/workbook\.xml\.rels|(workbook|sharedStrings|worksheets\/[^/]+)\.xml)$/);
  const findFile = (path: string): Uint8Array | undefined => files.find(({ name }) => name === `xl/${path}`)?.bytes;
  if (!findFile('workbook.xml')) return undefined;
  const pathsById = new Map<string, string>();
  parseElements(findFile('_rels/workbook.xml.rels'), (_, { Id, Target = '' }) =>
    pathsById.set(Id, Target.replace(/^\/xl\//, '')),
  );
  const sharedStrings = parseSharedStrings(findFile('sharedStrings.xml'));
  const sheets: Worksheet[] = [];
  parseElements(findFile('workbook.xml'), (name, { name: sheetName = '', state = 'visible', 'r:id': id }) => {
    if (name !== 'sheet' || state !== 'visible') return;
    checkImportLimit(sheets.length + 1, importLimits.worksheets, 'sheets in a workbook');
    sheets.push({ name: sanitizeText(sheetName), rows: parseRows(findFile(pathsById.get(id) ?? ''), sharedStrings) });
  });
  return sheets;
}
