// A minimal .xlsx archive, whose second worksheet has the given rows.
import { zipSync } from 'fflate';
import { encodeUtf8 } from './fixtures.js';

const createText = (reference, text) => `<c r="${reference}" t="inlineStr"><is><t>${text}</t></is></c>`;

export const unitRows = `<row r="2">${['Name', 'T', 'Sv', 'W'].map((text, index) => createText(`${'BCDE'[index]}2`, text)).join('')}</row>
  <row r="4"><c r="B4" t="s"><v>0</v></c><c r="C4"><f>2+3</f><v>5</v></c>${createText('D4', '2+/4++')}<c r="E4"><v>3</v></c></row>`;

export function createWorkbook(rows) {
  const encodeSheet = content =>
    Buffer.concat([encodeUtf8('<worksheet><sheetData>'), content, encodeUtf8('</sheetData></worksheet>')]);
  const relationships = [1, 2].map(id => `<Relationship Id="r${id}" Target="worksheets/sheet${id}.xml"/>`);
  return zipSync({
    'xl/workbook.xml': encodeUtf8('<workbook><sheet name="Notes" r:id="r1"/><sheet name="Units" r:id="r2"/></workbook>'),
    'xl/_rels/workbook.xml.rels': encodeUtf8(`<Relationships>${relationships.join('')}</Relationships>`),
    'xl/sharedStrings.xml': encodeUtf8('<sst><si><r><t>Gate </t></r><r><t>Warden</t></r></si></sst>'),
    'xl/worksheets/sheet1.xml': encodeSheet(encodeUtf8(`<row r="1">${createText('A1', 'Paint these')}</row>`)),
    'xl/worksheets/sheet2.xml': encodeSheet(rows),
  });
}
