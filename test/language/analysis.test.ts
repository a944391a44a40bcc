import { describe, expect, it } from 'vitest';
import { parseClauses, parseScript } from '../../grammar/parse.js';
import { getSpanText } from '../../src/base/source.js';
import { Interpreter } from '../../src/language/interpreter.js';
import { analyze } from '../../src/language/service/analysis.js';
import { getCompletions } from '../../src/language/service/completion.js';
import { listHighlights } from '../../src/language/service/highlighting.js';
import { getInputStatus } from '../../src/language/service/input-status.js';

const listSpanTexts = nodes => nodes.map(({ span }) => getSpanText(span));

describe('the tree', () => {
  it('has comments and the spans of names, labels and texts', () => {
    const { statements, comments } = parseScript({ text: '# one\nlet Squad2 = A1 # two\nimport "a # b"\n"L": roll d6' });
    expect(comments.map(getSpanText)).toEqual(['# one', '# two']);
    expect([statements[0].nameSpan, statements[1].textSpan, statements[2].labelSpan].map(getSpanText)).toEqual([
      'Squad2',
      '"a # b"',
      '"L"',
    ]);
  });

  it('has a node for each statement with a syntax error', () => {
    const { statements } = parseScript({ text: 'let gun = A1 {S4, 2d6 /\nA2 @ vs (T4 | zip\ntitle "open\nlet = A1\nroll d6' });
    expect(statements.map(({ kind, keyword }) => [kind, keyword])).toEqual([
      ['let', undefined],
      ['invalid', undefined],
      ['invalid', 'title'],
      ['invalid', 'let'],
      ['roll', undefined],
    ]);
    expect(listSpanTexts(statements[0].recoveredGroups)).toEqual(['A1', 'S4', '2d6']);
    expect(listSpanTexts([...statements[1].recoveredGroups, ...statements[1].steps])).toEqual(['A2', 'T4', 'zip']);
  });

  it.each(['', 'A1; A2', 'A1 vs T4', 'A1 {', 'A1\nA2'])('parseClauses rejects %j', text =>
    expect(parseClauses(text)).toBeUndefined(),
  );
});

describe('analyze', () => {
  it('resolves each reference to the definition in scope', () => {
    const source = 'let gun = A1\nlet gun = gun S4\nlet melta = A2\n{GUN, melta 2 A1} vs T4';
    const { references, definitions } = analyze(source);
    expect(references.map(({ span, definition }) => [getSpanText(span), definitions.indexOf(definition)])).toEqual([
      ['gun', 0],
      ['GUN', 1],
    ]);
  });

  it('finds references in invalid statements and to invalid definitions', () => {
    const { references } = analyze('let bad = {\nlet aura2 = lance\nbad with aura2 vs T4\n2 x bad with aura2 with');
    expect(listSpanTexts(references)).toEqual(['bad', 'aura2', 'bad', 'aura2']);
  });

  it('locates definitions in imports', () => {
    const [{ definition }] = analyze('import "army"\ngun vs T4', { resolve: () => '\nlet gun = A1' }).references;
    expect(definition.nameSpan).toMatchObject({ file: { name: 'army' }, start: 5, end: 8 });
  });

  it('gives the span of each clause', () => {
    const { clauses } = analyze('10 x A2 S5 lethal hits vs T4 | chance slain >= 3');
    expect(listSpanTexts(clauses)).toEqual(['10 x', 'A2', 'S5', 'lethal hits', 'T4', 'chance slain >= 3']);
  });

  it('gives the scope and ruleset at an offset', () => {
    const source = 'let a = A1\nruleset dnd\nlet b = AC 12\n';
    const describeScope = offset => {
      const { ruleset, names } = analyze(source).getScopeAt(offset);
      return [ruleset.name, ...names.keys()];
    };
    expect([0, source.indexOf('AC'), source.length].map(describeScope)).toEqual([['40k'], ['dnd', 'a'], ['dnd', 'a', 'b']]);
  });

  it('reports diagnostics', () => {
    expect(analyze('A2 sustaned vs T4\nroll (').diagnostics.map(({ code }) => code)).toEqual(['unknown-word', 'unclosed']);
  });
});

it.each(['{S4', '(S4', '[S4', '"S4', '@'])('names after %s still complete', fragment => {
  const source = `let broken = A1 ${fragment}\nlet zapper = A2\nza`;
  expect(getCompletions(source, source.length, new Interpreter()).options.map(({ label }) => label)).toEqual(['zapper']);
});

describe('after a failed import', () => {
  const listErrors = source =>
    new Interpreter().check(source).map(({ code, start, end }) => `${code} ${source.slice(start, end)}`);

  it.each([
    ['10 x A2 BS3+ S4 sustaned 1 vs T4', ['unknown-word sustaned']],
    ['10 x gun sustaned 1 vs marines', ['unknown-word sustaned']],
    ['A2 BS3+ S4 vs T4 | neded', ['unknown-step neded']],
    ['import "other"', ['import import "other"']],
    ['ruleset dnd\ngoblin lance vs hero', ['unknown-word lance']],
    ['2 x squad2 also pistol with aura1 aura2 vs {tank, (5 x guard and boss)}', []],
    ['let mine = gun lance\nmine vs T4', []],
    ['let hero = AC 15 HP 20\ngoblin vs hero', []],
  ])('%j reports %j', (source, expected) => {
    expect(listErrors(`import "missing"\n${source}`)).toEqual(['import import "missing"', ...expected]);
  });
});

it.each([
  ['A2 vs T4', 'complete'],
  ['A2 vs # target', 'incomplete'],
  ['A2 vs {T4,', 'incomplete'],
  ['note """a\nb', 'incomplete'],
  ['title "a', 'invalid'],
  ['A2 vs T4)', 'invalid'],
])('the input %j is %s', (source, status) => expect(getInputStatus(source).status).toBe(status));

it('highlights tokens as the parser sees them', () => {
  const source = 'let note2 = range 8" BS3+ # c\nnote """a\n# b"""';
  expect(listHighlights(source).map(({ style, start, end }) => `${style} ${source.slice(start, end)}`)).toEqual([
    'keyword let',
    'number 2',
    'number 8"',
    'number 3',
    'number +',
    'comment # c',
    'keyword note',
    'string """a\n# b"""',
  ]);
});

it('indexes the names of an installed faction', () => {
  const faction = { name: '40k11/example', text: 'ruleset 40k11\nlet guard = T4 Sv3+\nlet idol = T9\n', isGenerated: true };
  const analysis = analyze('import "40k11/example"\nA1 BS3+ S4 vs guard', { resolve: () => faction });
  expect(analysis.definitions.map(({ name }) => name)).toEqual(['guard', 'idol']);
  expect(analysis.references.map(({ definition }) => definition.name)).toEqual(['guard']);
});
