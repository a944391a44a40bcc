import { expect, it } from 'vitest';
import { convertFile } from '../../src/import/index.js';
import { encodeUtf8 } from './fixtures.js';
import { createWorkbook, unitRows } from './workbook-fixtures.js';

it('reads shared strings, formulas and a combined save, and reports a sheet without a table', () => {
  const { text, warnings } = convertFile(createWorkbook(encodeUtf8(unitRows)), 'units');
  expect(text).toContain('let gate_warden = T5 Sv2+ W3 4++\n');
  expect(warnings).toEqual(['The sheet "Notes" has no table of profiles']);
});

it.each([
  ['2+/4++/5+++', 'Sv2+ W3 4++ FNP5+'],
  ['3+ (5++)', 'Sv3+ W3 5++'],
])('reads the save cell %s', (cell, clauses) => {
  expect(convertFile(encodeUtf8(`Name,T,Sv,W\nWarden,5,${cell},3`), 'units').text).toContain(`let warden = T5 ${clauses}\n`);
});

it('rejects a formula without a stored value', () => {
  expect(() => convertFile(createWorkbook(encodeUtf8(unitRows.replace('<v>5</v>', ''))), 'units')).toThrow(
    /cell C4 has no value/,
  );
});
