import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { createWorkspace } from '../report/support.js';
import { applyTextEdits, startClient } from './client.js';

const files = {
  'lib/guns.wcalc': '# Guns\r\nlet gun = A2 BS3+ S4 AP0 D1\r\nlet pair = 2 x gun\r\n',
  'other/user.wcalc': 'import "../lib/guns.wcalc"\nGun vs T5\nlet gun = A1 BS3+ S4\ngun vs T5\n',
  'unrelated.wcalc': 'let gun = A1 BS3+ S4\ngun vs T4\n',
  'table.csv': 'Name,A,BS,S,AP,D\nCarbine,2,3+,4,0,1\n',
  'broken.wcalc': '\nlet bad = A1 sustaned 1\n',
};
const { directory, writeFile } = createWorkspace(files);
const main = 'main.wcalc';
/** 18 shots × 4/6 to hit × 3/6 to wound × 2/6 unsaved = a mean damage of 2. */
const matchup = '9 x A2 BS3+ S4 AP0 D1 vs T4 Sv3+';
/** Takes minutes. */
const slowMatchup = 'ruleset dnd\nlet ogre = HP590 AC11 +6 to hit 2d8+4 damage\n{8..12} x ogre fights 10 x ogre | runs 1000000';
const createRange = (line, start, end) => ({ start: { line, character: start }, end: { line, character: end } });

let client;
beforeAll(async () => (client = await startClient(directory)));
afterAll(() => client.shutDown());

describe('diagnostics', () => {
  test('have UTF-16 ranges, and are cleared by a correction', async () => {
    client.setText(main, '# 🎲\r\n"🎲": A1 BS3+ S4 sustaned 1 vs T4');
    expect(await client.getDiagnostics(main)).toMatchObject([{ code: 'unknown-word', range: createRange(1, 17, 25) }]);
    client.setText(main, matchup);
    expect(await client.getDiagnostics(main)).toEqual([]);
  });

  test('of an imported script are on the import, and follow its file and its unsaved text', async () => {
    const waitForCodes = codes =>
      vi.waitFor(async () => expect((await client.getDiagnostics(main)).map(({ code }) => code)).toEqual(codes), 20_000);
    client.setText(main, '\nimport "broken.wcalc"');
    const location = { uri: client.getUri('broken.wcalc'), range: createRange(1, 13, 21) };
    expect(await client.getDiagnostics(main)).toMatchObject([
      { range: createRange(1, 0, 21), relatedInformation: [{ location }] },
    ]);
    writeFile('broken.wcalc', 'let good = A1');
    await waitForCodes([]);
    client.setText('broken.wcalc', 'let good = A1 BS9+');
    await waitForCodes(['bad-value']);
  });
});

test.each([
  ['A1 BS3+ S4 sustaned 1 vs T4', ['A1 BS3+ S4 sustained 1 vs T4']],
  ['ruleset 40j', ['ruleset 40k']],
  ['10 x D6+1 BS3+ S4 vs T4', ['10 x D6+1 attacks BS3+ S4 vs T4', '10 x D6+1 damage BS3+ S4 vs T4']],
  ['let a = A1 BS3+ S4; 10 a vs T4', ['let a = A1 BS3+ S4; 10 x a vs T4']],
  ['let b = T4 and T5; A1 BS3+ S4 vs 2 x b with stealth', ['let b = T4 and T5; A1 BS3+ S4 vs 2 units b with stealth']],
  ['A1 BS3+ S4 vs T4 and T5 with stealth', ['A1 BS3+ S4 vs (T4 and T5) with stealth', 'A1 BS3+ S4 vs T4 and (T5 with stealth)']],
  ['A1 BS3+ S4 vs T4 and T5 # note\n  with stealth', []],
  ['A1 BS3+ S4 vs T4 "4++"', ['A1 BS3+ S4 vs T4 4++', 'A1 BS3+ S4 vs T4 keyword "4++"']],
  ['let oath = lance; A1 WS3+ S4 oath vs T4', ['let oath = lance; A1 WS3+ S4 with oath vs T4']],
  ['A1 BS3+ S4 blast 2 vs 5 x T4\r\n', ['ruleset 40k11\r\nA1 BS3+ S4 blast 2 vs 5 x T4\r\n']],
  ['A1 BS3+ S4 vs T4 buffs', ['A1 BS3+ S4 vs T4 | buffs']],
  [
    'A1 BS3+ S4 optional ability "Fury" (lance) using "Furry" vs T4',
    ['A1 BS3+ S4 optional ability "Fury" (lance) using "Fury" vs T4'],
  ],
  // The message has an example, not a correction.
  ['A1 BS9+ S4 vs T4', []],
])('quick fixes for %j', async (source, expected) => {
  client.setText(main, source);
  const actions = await client.getCodeActions(main);
  expect(actions.map(({ edit }) => applyTextEdits(source, edit.changes[client.getUri(main)]))).toEqual(expected);
});

test('completion and hover know imported names', async () => {
  client.setText(main, 'import "lib/guns.wcalc"\ngun vs T4\n3 x p');
  const { items } = await client.sendRequestAt('completion', main, 'p');
  expect(items[0]).toMatchObject({ label: 'pair', textEdit: { range: createRange(2, 4, 5), newText: 'pair' } });
  expect((await client.sendRequestAt('hover', main, 'gun')).contents.value).toContain('let gun = A2 BS3+ S4 AP0 D1');
});

test('a definition is in an imported script, or is the import of a data file', async () => {
  client.setText(main, 'import "lib/guns.wcalc"\nimport "table.csv"\ngun and carbine vs T4');
  const findDefinition = needle => client.sendRequestAt('definition', main, needle);
  expect(await findDefinition('gun ')).toEqual({ uri: client.getUri('lib/guns.wcalc'), range: createRange(1, 4, 7) });
  expect(await findDefinition('carbine')).toEqual({ uri: client.getUri(main), range: createRange(1, 0, 18) });
  expect(await findDefinition('lib/')).toEqual({ uri: client.getUri('lib/guns.wcalc'), range: createRange(0, 0, 0) });
  expect(await findDefinition('T4')).toBeNull();
});

describe('rename', () => {
  function requestRename(source, needle, newName) {
    client.setText(main, source);
    return client.sendRequestAt('rename', main, needle, { newName });
  }

  test('edits the defining script and its closed importers, but not a definition that shadows it', async () => {
    const source = 'import "lib/guns.wcalc"\n{gun, pair} vs T4 # a gun';
    const { changes } = await requestRename(source, 'gun,', 'rifle2');
    const getOutput = (name, text = files[name]) => applyTextEdits(text, changes[client.getUri(name)]);
    expect(Object.keys(changes)).toHaveLength(3);
    expect(getOutput(main, source)).toBe('import "lib/guns.wcalc"\n{rifle2, pair} vs T4 # a gun');
    expect(getOutput('lib/guns.wcalc')).toBe('# Guns\r\nlet rifle2 = A2 BS3+ S4 AP0 D1\r\nlet pair = 2 x rifle2\r\n');
    expect(getOutput('other/user.wcalc')).toBe(files['other/user.wcalc'].replace('Gun', 'rifle2'));
  });

  // `@` marks each occurrence of the name.
  test.each([
    ['melta', 'let @ = A1 BS3+ S9 melta 2\n@ melta 4 vs T4'],
    ['vehicle', 'let @ = T9 vehicle\nA1 BS3+ S4 anti-{fly, vehicle} 4+ vs @'],
    ['frost', 'let @ = roll d6\nroll 2d6[frost] + max(@, 2)\n@ attacks BS3+ S4 vs T4'],
    ['rifle', 'let @ = Bolt rifle 24" 2 3+ 4 -1 1\n@ vs T4'],
    ['boss', 'let @ = 1 x T4 W4\nA1 BS3+ S4 vs 5 x T4 led by @\nA1 sustaned 1 vs @'],
    ['oath', 'let @ = lance\nA1 WS3+ S4 reroll hits and wounds vs T4\nA1 WS3+ S4 with {none, @} vs T4'],
  ])('distinguishes the name %s from other words', async (name, template) => {
    const source = template.replaceAll('@', name);
    const { changes } = await requestRename(source, `${name} =`, 'renamed');
    expect(applyTextEdits(source, changes[client.getUri(main)])).toBe(template.replaceAll('@', 'renamed'));
  });

  test.each([
    ['let foo = A1\nlet bar = A2', 'BAR', /already defined at .*main.wcalc:2/],
    ['let foo = A1', 'd6', /not a valid name/],
    ['let foo = A1\nA1 WS3+ S4 with lance vs T4', 'lance', /word of the game/],
    ['let foo = A1 BS3+ S4\nfoo 2 vs T4', 'melta', /word of the game/],
    ['let foo = roll d6\nfoo attacks BS3+ S4 vs T4', 'lance', /word of the game/],
    ['let foo = A1 BS3+ S4\nfoo also also foo vs T4', 'bar', /whether `foo` at .*main.wcalc:2/],
    ['let foo = roll d6\nroll missing + foo', 'bar', /whether `foo`/],
    ['let foo = A1 BS3+ S4\nbar vs T4', 'bar', /whether `bar`/],
    ['import "table.csv"\ncarbine vs T4', 'bar', /not a script/],
  ])('rejects %j to %s', async (source, newName, message) => {
    await expect(requestRename(source, source.includes('foo') ? 'foo =' : 'carbine', newName)).rejects.toThrow(message);
  });
});

test('formatting edits only a script that parses', async () => {
  client.setText(main, 'roll  2d6|chance total >= 9');
  expect(await client.sendRequest('formatting', main)).toMatchObject([{ newText: 'roll 2d6 | chance total >= 9\n' }]);
  client.setText(main, 'roll  (2d6');
  expect(await client.sendRequest('formatting', main)).toEqual([]);
});

describe('inlay hints', () => {
  test('follow each question that no error can affect', async () => {
    // 10 of the 36 outcomes of 2d6 are at least 9.
    client.setText(main, `${matchup} # note\nA1 vs\nroll 2d6\n  | chance total >= 9\nlet bad = A1 BS9+\nroll d6`);
    expect(await client.getHints(main)).toMatchObject([
      { label: 'Damage: 2.000', position: { line: 0, character: matchup.length } },
      { label: expect.stringMatching(/: 27\.78%$/), position: { line: 3, character: 21 } },
    ]);
  });

  test('name the best alternative of a sweep', async () => {
    client.setText(main, 'roll {d6, d8}');
    expect(await client.getHints(main)).toMatchObject([{ label: 'Total, highest: 4.500 (d8)' }]);
  });

  test('do not delay other requests, and are cancelled by an edit', async () => {
    client.setText(main, slowMatchup);
    const outcome = client.getHints(main).catch(({ code }) => code);
    expect(await client.getDiagnostics(main)).toEqual([]);
    expect((await client.sendRequestAt('hover', main, 'ogre')).contents.value).toContain('HP590');
    client.setText(main, matchup);
    const contentModifiedCode = -32801;
    expect(await outcome).toBe(contentModifiedCode);
    expect(await client.getHints(main)).toMatchObject([{ label: 'Damage: 2.000' }]);
  });

  test('arrive by refresh, and continue after a question times out', async () => {
    const refreshingClient = await startClient(directory, { workspace: { inlayHint: { refreshSupport: true } } });
    refreshingClient.setText(main, `${slowMatchup}\nroll 2d6`);
    expect(await refreshingClient.getHints(main)).toEqual([]);
    await vi.waitFor(() => expect(refreshingClient.refreshHints).toHaveBeenCalled(), 30_000);
    const expected = [{ label: 'not computed: time limit' }, { label: 'Total: 7.000' }];
    await vi.waitFor(async () => expect(await refreshingClient.getHints(main)).toMatchObject(expected), 20_000);
    await refreshingClient.shutDown();
  });
});
