import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maxTextLength, readAbility } from '../../src/import/40k/abilities/index.js';
import { printPart } from './ability-fixtures.js';

const options = { seed: 14, numRuns: 1000 };
const read = text => readAbility({ name: 'X', text }, { source: 'unit', keywords: ['Infantry'], weaponNames: ['Pike'] });

const fragments =
  `each time|this model|this unit|that unit|it|its|'s|a model in|makes|a melee attack|that attack|targets|an enemy unit|if|while
|is leading a unit|add 1 to|subtract 2 from|the Hit roll|the Strength characteristic|of|improve|by 2|re-roll|of 1|has|have|can|you can|[LANCE]
|+1 S|-1 to wound rolls|Stealth|4+ InSv|against melee attacks|instead|and|or|,|.|:|(|)|\n- |\n- Or: |pike|weapons|equipped by|within 3"|change|to 0
|on a Critical Hit|has 1-4 wounds remaining|constructor|__proto__|➤|💥`.split(/\n?\|/);

test('any sequence of fragments gives well-formed parts with distinct names', () => {
  const text = fc.array(fc.oneof({ weight: 20, arbitrary: fc.constantFrom(...fragments) }, fc.string({ unit: 'binary' })), {
    maxLength: 24,
    size: 'max',
  });
  fc.assert(
    fc.property(text, words => {
      const { parts } = read(words.join(' '));
      expect(new Set(parts.map(part => part.name)).size).toBe(parts.length);
      for (const part of parts)
        expect(printPart(part)).toMatch(/^(optional )?(unit )?ability "[^"]+" \((?!.*(undefined|NaN)).+\)$/);
    }),
    options,
  );
});

test('an unknown word inside a sentence never leaves its effect automatic', () => {
  const sentences = [
    'Each time a model in this unit makes a melee attack that targets a Swarm unit, add 2 to the Hit roll',
    "While this model is leading a unit, that unit's ranged attacks have +3 S",
    'Each time an attack targets this model, subtract 2 from the Damage characteristic of that attack',
  ];
  for (const words of sentences.map(sentence => sentence.split(' '))) {
    expect(read(words.join(' ')).parts.map(part => part.isOptional)).toEqual([false]);
    for (let index = 0; index <= words.length; index++) {
      // An adjective does not change what "this unit" or "that unit" refers to.
      if (/^th(is|at)$/.test(words[index - 1]) && /^(unit|model)/.test(words[index])) continue;
      const text = words.toSpliced(index, 0, 'sometimes').join(' ');
      expect(
        read(text).parts.filter(part => !part.isOptional),
        text,
      ).toEqual([]);
    }
  }
});

test.each(fragments)('a text of the maximum length that repeats %j is read', fragment => {
  const text = `${`${fragment} `.repeat(Math.floor(700 / (fragment.length + 1)))}hit roll. `
    .repeat(20)
    .slice(0, maxTextLength - 1);
  expect(read(text).unsupported.join()).not.toContain('longer than');
});
