// Checks each spelling of a core rule or stat in the community catalogs, both imported and typed.
import { expect, it } from 'vitest';
import { evaluate } from '../../src/index.js';
import { createModelProfile, importFixture, createModel, createRoster, createWeapon } from './fixtures.js';

const getPrintedMatchup = source => evaluate(source).results[0].matchup;

function expectSameMatchup(stats, keywords, typedSource, canonicalSource, edition = 10) {
  const conversion = importFixture(
    createRoster(
      [createModel(1, 'Hero', createModelProfile('Hero', '4 3+ 5'), createWeapon(1, 'Gun', stats, keywords))],
      edition,
    ),
  );
  const [ruleset, target] = [`ruleset ${edition === 10 ? '40k' : '40k11'};`, 'vs 5 x T4 W1'];
  const expected = getPrintedMatchup(`${ruleset} 1 x ${canonicalSource} ${target}`);
  expect(conversion.notModelled).toEqual([]);
  expect(conversion.evaluate(`hero_gun ${target}`)[0].matchup).toBe(expected);
  expect(getPrintedMatchup(`${ruleset} 1 x ${typedSource} ${target}`)).toBe(expected);
}

it.each([
  ['Twin Linked, Ignores cover', 'twin-linked ignores cover'],
  ['Twin-Linked, One Shot, Extra Attacks', 'twin-linked one shot extra attacks'],
  ['Anti-FLY 2', 'anti-fly 2+'],
  ['Anti Vehicle 3+, Anti-Epic Hero 2+, Anti-Tyranids 4+', 'anti-vehicle 3+ anti-epic hero 2+ anti-tyranids 4+'],
  ['Rapid fire D6+3, Sustained Hits D3, Melta 6', 'rapid fire d6+3 sustained d3 melta 6'],
  ['Devastating\u00a0wounds, Twin\u2011linked', 'devastating twin-linked'],
  ['Psychic, Conversion, Indirect Fire, Blast', 'psychic conversion indirect blast'],
  ['Close-Quarters, Cleave 1, Blast 2', 'close-quarters cleave blast 2', 11],
  ['LETHAL HITS: non-MONSTER/VEHICLE', 'lethal against non monster vehicle', 11],
])('%s', (spellings, canonicalSource, edition = 10) => {
  const gun = 'range 24" A1 BS3+ S4';
  expectSameMatchup('24" 1 3+ 4 0 1', spellings, `${gun} [${spellings}]`, `${gun} ${canonicalSource}`, edition);
});

it.each([
  ['18 2d6+2 4 8+ - D3', 'range 18" 2d6+2 attacks BS4+ S8 AP0 d3 damage'],
  ['N/A D6 n/a 2D6 -6 3', 'range N/A d6 attacks BS N/A S 2d6 AP-6 3 damage'],
  ['480" D3+1 N/A D6+6 0 D6', 'range 480" d3+1 attacks BS N/A S d6+6 AP0 d6 damage'],
])('%s', (stats, canonicalSource) => {
  const typedSource = stats.split(' ').map((cell, index) => `${['Range', 'A', 'BS', 'S', 'AP', 'D'][index]} ${cell}`);
  expectSameMatchup(stats, '', typedSource.join(', '), canonicalSource);
});

it('imports Anti against a keyword of any name', () => {
  const hero = createModel(
    1,
    'Hero',
    createModelProfile('Hero', '4 3+ 5'),
    createWeapon(1, 'Gun', '24" 1 3+ 4 0 1', 'Anti-Bog Witch 2+'),
  );
  expect(importFixture(createRoster([hero])).getDefinition('hero_gun')).toContain('anti-"bog witch" 2+');
});
