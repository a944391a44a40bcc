import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import {
  createModelProfile,
  encodeUtf8,
  drake,
  importFixture,
  createModel,
  createRoster,
  createUnit,
  wardens,
  serializeXml,
  createZip,
} from './fixtures.js';

const file = createRoster([wardens]);
const [xml, json, zip] = [serializeXml(file), JSON.stringify(file), createZip(file)];

describe('an unsupported or corrupt file', () => {
  it.each([
    ['empty', ' \n', 'is empty'],
    ['a cut archive', zip.slice(0, -30), 'archive is cut short'],
    ['cut XML', xml.slice(0, -30), 'XML is cut short or damaged at line 2'],
    ['cut JSON', json.slice(0, -30), 'JSON is cut short'],
    ['JSON after a comment', `// mine\n${json}`, 'JSON is cut short or damaged'],
    ['a text list', 'My Host (500 Points)\n\nGate Wardens (100 Points)\n  • 4x Warden\n', /wcalc data add 40k11/],
    ['a roster without profiles', createRoster([createUnit('Mob', createModel(5, 'Brute'))]), 'no statistics'],
    ['a roster without units', createRoster([]), 'no units'],
    ['another edition', createRoster([wardens], 9), '9th Edition'],
    [
      'another game',
      { roster: { ...createRoster([createUnit('Mob', createModel(5, 'Brute'))]).roster, gameSystemName: 'Skirmish' } },
      'for "Skirmish"',
    ],
    ['another game without units', { roster: { gameSystemName: 'Skirmish' } }, 'for "Skirmish"'],
    ['a catalogue', '<catalogue name="All"/>', 'a catalogue'],
    ['a web page', '<!DOCTYPE html><html>', 'web page'],
    ['a workbook', zipSync({ 'xl/workbook.xml': encodeUtf8('<a/>') }), 'no table of profiles'],
    ['two rosters', zipSync({ 'a.ros': encodeUtf8(xml), 'b.ros': encodeUtf8(xml) }), '2 rosters'],
    ['other JSON', { a: 1 }, 'neither a roster nor monsters'],
    ['a script', 'let gun = A2 BS3+ S4', '.wcalc'],
    ['a bad number', json.replace('"number":4', '"number":4.5'), 'In the selection "Warden", `number` cannot be 4.5'],
    ['a missing field', [{ ...drake, dexterity: undefined }], 'In the monster "Bog Drake", `dexterity` is missing'],
  ])('%s', (_, input, message) => {
    expect(() => importFixture(input)).toThrow(message);
  });

  it('an archive with one modified value', () => {
    const uncompressedZip = Buffer.from(zipSync({ 'list.ros': encodeUtf8(xml) }, { level: 0 }));
    expect(importFixture(uncompressedZip).importedSummary).toBe('1 unit');
    uncompressedZip.write('9', uncompressedZip.indexOf('value="100"') + 7);
    expect(() => importFixture(uncompressedZip)).toThrow('checksum');
  });

  it('XML with entities', () => {
    const xmlWithEntity = xml.replace('Test Host', '&host;');
    expect(() => importFixture(xmlWithEntity.replace('\n', '<!DOCTYPE roster [<!ENTITY host "Other">]>'))).toThrow(
      'not expanded',
    );
    expect(() => importFixture(xmlWithEntity)).toThrow('undefined entity');
  });
});

describe('limits', () => {
  const oversizedZip = Buffer.from(zipSync({ 'list.ros': new Uint8Array(50_000_001).fill(32) }, { level: 1 }));

  it('reject an archive that exceeds the size limit, regardless of its declared size', () => {
    expect(() => importFixture(oversizedZip)).toThrow('limit of 50,000,000');
    const zipWithFalseSize = Buffer.from(oversizedZip);
    for (const offset of [22, zipWithFalseSize.lastIndexOf('PK\x01\x02') + 24]) zipWithFalseSize.writeUInt32LE(100, offset);
    expect(() => importFixture(zipWithFalseSize)).toThrow('limit of 50,000,000');
  });

  it.each([
    ['['.repeat(65), '65 levels of nesting exceed the limit of 64.'],
    ['<a>'.repeat(65), '65 levels of nesting exceed the limit of 64.'],
    [`[${'0,'.repeat(1_000_000)}0]`, '1,000,001 values in a file exceed the limit of 1,000,000.'],
    [`Name,T,W\n${','.repeat(2_000_000)}a`, '2,000,010 characters in a table exceed the limit of 2,000,000.'],
    [`Name,T,W${'\n'.repeat(20_000)}a`, '20,001 lines in a table exceed the limit of 20,000.'],
    [
      createRoster([createModel(201, 'Mob', createModelProfile('Mob', '3 6+ 1'))]),
      '201 models in a unit exceed the limit of 200.',
    ],
    [`Name,T,W\n${'a,3,1\n'.repeat(5_001)}`, '5,001 rows in a table exceed the limit of 5,000.'],
  ])('reject a file that exceeds a limit, %#', (input, message) => {
    expect(() => importFixture(input)).toThrow(message);
  });
});
