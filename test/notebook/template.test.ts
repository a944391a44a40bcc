import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DiagnosticCollector, WcalcError } from '../../src/base/diagnostic.js';
import { parse } from '../../grammar/parse.js';
import { session, wcalc } from '../../src/notebook/tag.js';
import { part, raw } from '../../src/notebook/template.js';

describe('interpolation', () => {
  it.each([
    [part`${10} x A${2} AP${-1} S${'D6'}`, '10 x A2 AP-1 SD6'],
    [part`${'2d6 + 3'} attacks BS${'3+'} ${'+1'} to hit dmg ${'4/5'}`, '2d6 + 3 attacks BS3+ +1 to hit dmg 4/5'],
    [part`${1e21} ${1e-7}`, '1000000000000000000000 0.0000001'],
    [part`T${[3, 4]} Sv${['2+', '3+']}`, 'T{3, 4} Sv{2+, 3+}'],
    [part`${{ 'Big "gun"': part`S${9}`, 2: part`S4` }}`, '{"2": S4, "Big \\"gun\\"": S9}'],
    [part`title ${'2d6'}; ${'3+'}: roll d6`, 'title "2d6"; "3+": roll d6'],
    [part`title "${3} of ${'a "b"'}"`, 'title "3 of a \\"b\\""'],
    [part`import "C:\lists\new.wcalc"`, 'import "C:\\\\lists\\\\new.wcalc"'],
    [part`note "\`a\` \${b}"`, 'note "`a` ${b}"'],
    [part`range 24" anti-${'fly'} 2+ 8"`, 'range 24" anti- "fly" 2+ 8"'],
    [part`A2 ${'lethal hits'} ${raw('lethal hits')}`, 'A2 "lethal hits" lethal hits'],
    [part`roll ${'{1..9}d6'}`, 'roll "{1..9}d6"'],
  ])('%s', (fragment, source) => expect(String(fragment)).toBe(source));

  it.each([NaN, Infinity, undefined, null, true, new Map(), () => 1, [undefined]].map(value => [value]))('refuses %s', value => {
    expect(() => part`A${value}`).toThrow(/cannot stand in a script/);
  });

  const specialStrings = [
    '"',
    '"""',
    "'",
    '\\',
    '\n',
    '\u2028',
    '“',
    '”',
    ';',
    '#',
    '{',
    '}',
    ':',
    ' vs ',
    'roll d6',
    '5',
    '\0',
    '$&',
    '|',
  ];
  const texts = fc.array(fc.constantFrom(...specialStrings), { maxLength: 8 }).map(parts => parts.join(''));
  const parseStatements = fragment => parse({ text: String(fragment) }, new DiagnosticCollector());

  it('keeps any text whole as a label, a title or part of one', () => {
    fc.assert(
      fc.property(texts, text => {
        expect(
          parseStatements(part`title ${text}; note "<${text}>" # ${text}
${text}: roll d4; note “${text}”; note """${text}"""`),
        ).toMatchObject([
          { kind: 'title', text },
          { kind: 'note', text: `<${text}>` },
          { kind: 'roll', label: text },
          { kind: 'note', text },
          { kind: 'note', text },
        ]);
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  it('never lets text become a statement, whatever is written around it', () => {
    const literalArbitrary = fc.array(fc.constantFrom('"', '"""', "'", '“', '”', '\n', '#', '5', 'S8', ' ', '\\', ';'), {
      maxLength: 4,
    });
    fc.assert(
      fc.property(literalArbitrary, literalArbitrary, literalArbitrary, texts, texts, (before, between, after, a, b) => {
        const [head, middle, tail] = [before, between, after].map(parts => raw(parts.join('')));
        const text = `${a};roll d6;\nroll d6\n${b}`;
        expect(parseStatements(part`${head}${text}${middle}${text}${tail}`).filter(({ kind }) => kind === 'roll')).toEqual([]);
      }),
      { seed: 2, numRuns: 3000 },
    );
  });
});

describe('the tag', () => {
  it('gives results as data', () => {
    const gun = part`A1 BS${3}+ S4`;
    // Mean damage per attack is 2/3 × 1/2 × 2/3.
    expect(wcalc`${9} x ${gun} vs T4 Sv5+`.result.metrics.damage.mean).toBeCloseTo(2, 12);
    const sweep = wcalc`${[9, 18]} x ${gun} vs T4 Sv5+`;
    expect(sweep.results.map(({ metrics }) => Math.round(metrics.damage.mean))).toEqual([2, 4]);
    expect(() => sweep.result).toThrow('2 results');
    expect(Object.keys(JSON.parse(JSON.stringify(sweep)))).toEqual(['version', 'results']);
    expect(String(wcalc`roll 2d6 | chance total >= 7`)).toContain('58.3');
  });

  it('keeps names only within a session', () => {
    const sessionTag = session();
    void sessionTag`let gun = A1 BS3+ S4`;
    expect(sessionTag`9 x gun vs T4 Sv5+`.result.metrics.damage.mean).toBeCloseTo(2, 12);
    void wcalc`let gun = A1 BS3+ S4`;
    expect(() => wcalc`9 x gun vs T4 Sv5+`).toThrow(WcalcError);
  });

  it('says what to do when it is called with a string', () => {
    expect(() => wcalc('roll d6')).toThrow('raw(text)');
  });
});
