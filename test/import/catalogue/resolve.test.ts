import { describe, expect, it } from 'vitest';
import { Interpreter } from '../../../src/language/interpreter.js';
import { createDataSet, createFiles, documents, teamDocuments } from './fixtures.js';

const dataSet = createDataSet();
const readFirstFaction = set => set.readFaction(set.factions[0]);
const faction = readFirstFaction(dataSet);
const getDatasheet = name => faction.datasheets.find(datasheet => datasheet.name === name);

function createInterpreter(set, isGenerated = true) {
  const { text } = set.readConversion(set.factions[0]);
  const interpreter = new Interpreter({ resolve: name => ({ name, text, isGenerated }) });
  interpreter.run('import "faction"');
  return interpreter;
}

const evaluate = (source, set = dataSet) => createInterpreter(set).run(source)[0].results;

/** A copy of the repository in which `edit` has changed the faction's catalogue. */
function editFaction(edit) {
  const copy = structuredClone(documents);
  edit(copy.faction.catalogue);
  return createFiles(copy);
}

describe('datasheets', () => {
  it('resolves XML and JSON alike', () => {
    expect(readFirstFaction(createDataSet(createFiles(documents, 'cat')))).toEqual(faction);
  });

  it("fills a group's minimum with its default entry, whose weapon comes from a library", () => {
    // 10 attacks, 2/3 hit, 1/2 wound.
    expect(evaluate('wardens_shooting vs T4')[0].metrics.damage.mean).toBeCloseTo(10 / 3, 9);
  });

  it('reads the threshold of Feel No Pain from the modifier on its link', () => {
    // 5/6 wound, 1/3 unsaved, 2/3 not ignored.
    expect(evaluate('A1 torrent S8 vs wardens')[0].metrics.damage.mean).toBeCloseTo(5 / 27, 9);
  });

  it('lists the default size and the largest size at each other cost', () => {
    expect(getDatasheet('Wardens').sizes).toMatchObject([
      { modelCount: 5, points: 70 },
      { modelCount: 10, points: 140 },
    ]);
    expect(evaluate('wardens_10_shooting vs T4')[0].matchup).toMatch(/^10 x A2 .* 140 pts/);
  });

  it('names an optional weapon with the count that a repeated modifier allows', () => {
    expect(evaluate('wardens_arc_cannon vs T4')[0].matchup).toMatch(/^2 x D6 attacks BS3\+ S8/);
  });

  it('applies a modifier with an `affects` path to the constant term of a dice expression', () => {
    // D6+1 attacks, 2/3 hit, 5/6 wound, 2 damage.
    expect(evaluate('marshal_shooting vs T4')[0].metrics.damage.mean).toBeCloseTo(5, 9);
  });

  it('lists an option that only another option reveals', () => {
    const conditions = [{ type: 'lessThan', value: 1, field: 'selections', scope: 'parent', childId: 'Tower shield' }];
    const link = {
      id: 'side arm',
      targetId: 'Arc rifle',
      modifiers: [{ type: 'set', field: 'hidden', value: true, conditions }],
    };
    const files = editFaction(({ sharedSelectionEntries }) => sharedSelectionEntries[1].entryLinks.push(link));
    expect(evaluate('marshal_arc_rifle vs T4', createDataSet(files))[0].matchup).toMatch(/^1 x A3 BS3\+ S4/);
  });

  it('keeps the profile that wargear gives its bearer', () => {
    const { options } = getDatasheet('Márshal');
    expect(options.filter(option => option.modifiedBearer).map(({ selection }) => selection.name)).toEqual(['Tower shield']);
    expect(options.find(option => option.modifiedBearer).modifiedBearer.profiles[0].characteristics).toContainEqual({
      name: 'W',
      $text: '5',
    });
  });

  it('leaves a passenger out of its unit', () => {
    expect(getDatasheet('Strider').sizes).toMatchObject([{ modelCount: 1, points: 400 }]);
    expect(evaluate('A1 BS3+ S4 vs strider')[0].matchup).not.toContain('T3');
  });

  it('names Legends, but leaves them out of the lists', () => {
    expect(evaluate('A1 BS3+ S4 vs relic_legends')).toHaveLength(1);
    expect(evaluate('A1 BS3+ S4 vs lantern_host_units').flatMap(({ varied }) => Object.values(varied))).toEqual([
      'Márshal',
      'Strider',
      'Wardens',
    ]);
  });

  it('reports a link without a target', () => {
    expect(dataSet.readConversion(dataSet.factions[0]).text).toContain('Lost gun (missing from the data)');
  });

  it('finds leaders in the Leader ability, unless the leader has associations', () => {
    expect(getDatasheet('Wardens').leaders).toEqual(['Márshal']);
    const conditions = [{ type: 'instanceOf', scope: 'self', childId: 'Strider' }];
    const files = editFaction(
      ({ sharedSelectionEntries }) => (sharedSelectionEntries[1].associations = [{ action: 'group', conditions }]),
    );
    const { datasheets } = readFirstFaction(createDataSet(files));
    expect(datasheets.filter(({ leaders }) => leaders.length > 0)).toMatchObject([{ name: 'Strider', leaders: ['Márshal'] }]);
  });

  it('assigns an enhancement to the detachment that reveals it', () => {
    expect(faction.detachments).toMatchObject([
      { name: 'Day Watch', enhancements: [] },
      { name: 'Night Watch', enhancements: [{ name: 'Old Lamp', costs: [{ value: 15 }] }] },
    ]);
  });
});

describe('imports', () => {
  it('states the data of a result only if its statement uses it', () => {
    expect(evaluate('A1 BS3+ S4 vs wardens')[0].data).toEqual(['40k11/lantern-host revision 7 (BSData abc123)']);
    expect(evaluate('A1 BS3+ S4 vs T4')[0].data).toBeUndefined();
  });

  it('binds a deferred definition in the scope of its own file, and survives a snapshot', () => {
    const source = 'let wardens_arc_rifle = A9 BS2+ S9; wardens_shooting vs marshal';
    const deferred = createInterpreter(dataSet);
    const restored = new Interpreter({ snapshot: structuredClone(createInterpreter(dataSet).snapshot) });
    const expected = JSON.stringify(createInterpreter(dataSet, false).run(source)[0].results);
    for (const interpreter of [deferred, restored]) expect(JSON.stringify(interpreter.run(source)[0].results)).toBe(expected);
  });

  it.each(['lantern-host', 'Lantern Host', 'lantern_host', 'lantern', 'Order - Lantern Host'])('finds the faction "%s"', name => {
    expect(dataSet.getFaction(name).id).toBe('lantern-host');
  });

  it('suggests the nearest faction, or lists them all', () => {
    expect(() => dataSet.getFaction('lantren')).toThrow('Did you mean "40k11/lantern-host"?');
    expect(() => dataSet.getFaction('mire')).toThrow('The factions are lantern-host.');
  });
});

describe('Kill Team', () => {
  const team = createDataSet(createFiles(teamDocuments, 'cat'), 'killteam');

  it('names every weapon, with the rules of its profile', () => {
    expect(evaluate('stalker_dart_gun vs stalker', team)[0].matchup).toMatch(
      /^4 attacks hit 3\+ dmg 2\/3 .*lethal 5\+.* piercing 1.* vs save 4\+ W9/,
    );
    expect(evaluate('stalker_melee fights stalker_hook', team)[0].matchup).toMatch(/^3 attacks hit 3\+ dmg 4\/5.* W9/);
  });

  it.each(['1/6', 'W7'])('reports the stat %s among the rules of a weapon as unsupported', $text => {
    const source = JSON.parse(JSON.stringify(teamDocuments), (_, value) => (value?.name === 'WR' ? { ...value, $text } : value));
    const [{ matchup, abilities }] = evaluate('stalker_hook vs save 3+ W9', createDataSet(createFiles(source), 'killteam'));
    expect(matchup).toContain('dmg 4/5');
    expect(abilities).toContainEqual(expect.objectContaining({ name: $text, status: 'unsupported' }));
  });

  it('reports a rare rule and an ability that changes dice as unsupported', () => {
    const listAbilities = source => evaluate(source, team)[0].abilities.map(({ name, status }) => `${name}: ${status}`);
    expect(listAbilities('stalker_dart_gun vs save 3+ W9').sort()).toEqual(['Bog Rot: unsupported', 'Thick Hide: unsupported']);
    expect(listAbilities('stalker_hook vs save 3+ W9')).toEqual(['Thick Hide: unsupported']);
  });
});

describe('invalid repositories', () => {
  const { system, faction: catalogue } = documents;
  const createCycle = ({ sharedSelectionEntries: [unit] }) =>
    (unit.entryLinks = [
      { id: 'cycle', targetId: 'Wardens', constraints: [{ type: 'min', value: 1, scope: 'parent', field: 'selections' }] },
    ]);
  it.each([
    ['a missing library', createFiles({ system, catalogue }), 'links to "library", which is missing'],
    ['another game', createFiles(teamDocuments), 'The data is for "Kill Team (2024)"'],
    ['no catalogue', createFiles({ system }), 'no catalogue with units'],
    ['a copy of a file', createFiles({ ...documents, copy: catalogue }), 'faction.json and copy.json have the same id'],
    [
      'a truncated file',
      createFiles().map(({ name, bytes }) => ({ name, bytes: bytes.subarray(0, 50) })),
      /^system.json: This JSON is cut short/,
    ],
    ['a cycle of required links', editFaction(createCycle), 'limit'],
  ])('rejects %s', (_, files, message) => expect(() => createDataSet(files)).toThrow(message));
});
