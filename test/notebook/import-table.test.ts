import { expect, it } from 'vitest';
import { convertFile } from '../../src/import/index.js';
import { Interpreter } from '../../src/language/index.js';
import { createOutputs } from '../../src/notebook/outputs.js';
import { createRoster, encodeUtf8, wardens } from '../import/fixtures.js';

const roster = createRoster([{ ...wardens, name: 'Gate <b>Wardens' }]);
const imports = [{ name: 'host.json', outline: convertFile(encodeUtf8(JSON.stringify(roster)), 'host').outline }];

it('lists each unit with its names and abilities, as text', () => {
  const [{ 'text/html': html }] = createOutputs([], imports);
  expect(html).toMatch(/Names in host\.json.*Gate &lt;b.*gate_b_wardens.* _shooting.*Buckler/s);
});

it('omits the table in a cell with results', () => {
  expect(createOutputs(new Interpreter().run('roll 2d6'), imports)[0]).toEqual({
    'text/plain': expect.stringMatching(/^Names in host\.json: run the import/),
  });
});
