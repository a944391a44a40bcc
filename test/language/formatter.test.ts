import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScript } from '../../grammar/parse.js';
import { listTokens } from '../../grammar/tokenizer.js';
import { evaluate, WcalcError } from '../../src/index.js';
import { formatScript } from '../../src/language/service/formatter.js';
import { generateScript } from '../fuzz/script-generator.js';
import { createRandom } from '../support/scripts.js';

const formatText = text => formatScript({ text });

test.each([
  ['', ''],
  ['\n\n  roll   2d6  \n\n\n\n  roll d6', 'roll 2d6\n\nroll d6\n'],
  ['A1 BS3+ S{ 4 ,5 }\n\tvs T4|buffs\n|sort', 'A1 BS3+ S{4, 5}\n  vs T4 | buffs\n  | sort\n'],
  [
    'let a=A1\nlet long2 =A2 #x \nlet b= A3 BS3+ # y\n\nlet c = A4',
    'let a     = A1\nlet long2 = A2       #x\nlet b     = A3 BS3+  # y\n\nlet c = A4\n',
  ],
  ['"A" :roll d6\n"Long": roll d8;roll d4', '"A":    roll d6\n"Long": roll d8; roll d4\n'],
  ['let a = {\nA1, # one\n# two\n(A2\nand A3)\n   }', 'let a = {\n  A1,  # one\n  # two\n  (A2\n    and A3)\n}\n'],
  ['roll  d6\r\n\r\n\r\n  # note\r\nroll d8', 'roll d6\r\n\r\n# note\r\nroll d8\r\n'],
  ['  note  """a  \n\n\n    # b"""', 'note """a  \n\n\n    # b"""\n'],
  // Standard spacing would change a label, and collapsed spacing would make the comparison a suffix.
  ['A1  BS3+ {S{4,5},S6} vs T4', 'A1 BS3+ {S{4,5},S6} vs T4\n'],
  ['A1 d6!  >  4 vs T4', 'A1 d6!  >  4 vs T4\n'],
])('formats %j', (source, expected) => {
  expect(formatText(source)).toBe(expected);
  expect(formatText(expected)).toBe(expected);
});

test('keeps the tabs that separate the cells of a pasted row', () => {
  const row = 'Heavy flamer\t\ttorrent  \t12"\tD6\tN/A\t5\t-1\t1';
  const source = `let\tflamer\t=\t${row}\nflamer\n\tvs T4`;
  expect(formatText(source)).toBe('let flamer = Heavy flamer\ttorrent\t12"\tD6\tN/A\t5\t-1\t1\nflamer\n  vs T4\n');
  expect(evaluate(formatText(source)).results[0].matchup).toContain('torrent');
});

test('rejects a syntax error, but not an unknown word', () => {
  expect(() => formatText('roll d6\nA1 vs T{4')).toThrow(/never closed/);
  expect(formatText('what  vs  ever')).toBe('what vs ever\n');
});

function hasSyntaxError(text) {
  const diagnostics = [];
  parseScript({ text }, { add: diagnostic => diagnostics.push(diagnostic) });
  return diagnostics.length > 0;
}

/** Returns the output, after checking that it differs only in whitespace and is a fixed point. */
function formatAndCheck(source) {
  const output = formatText(source);
  expect(output.replace(/\s/g, ''), source).toBe(source.replace(/\s/g, ''));
  expect(formatText(output), source).toBe(output);
  return output;
}

test('formats every example and every block in the docs', () => {
  const readFiles = (directory, extension) =>
    readdirSync(directory, { recursive: true })
      .filter(name => name.endsWith(extension))
      .map(name => readFileSync(`${directory}/${name}`, 'utf8'));
  const blocks = readFiles('docs', '.md').flatMap(page => [...page.matchAll(/^```wcalc\n([^]*?)^```/gm)].map(match => match[1]));
  expect(blocks.length).toBeGreaterThan(20);
  [...readFiles('examples', '.wcalc'), ...blocks].forEach(formatAndCheck);
});

/** The results or the error codes, which do not depend on the formatter's own comparison of ASTs. */
function evaluateOutcome(source) {
  try {
    return evaluate(source).results.map(({ label, varied, matchup, metrics }) =>
      JSON.stringify([label, varied, matchup, metrics]),
    );
  } catch (error) {
    if (error instanceof WcalcError) return error.diagnostics.map(({ code }) => code);
    throw error;
  }
}

test('preserves the results of random scripts with random whitespace and comments', () => {
  const scriptCount = 150 * Number(process.env.WCALC_DEPTH ?? 1);
  let formattedCount = 0;
  for (let seed = 0; seed < scriptCount; seed++) {
    const { pick, sometimes } = createRandom(seed);
    const source = listTokens(generateScript(seed)).reduceRight((text, { start }) => {
      const gaps = text[start - 1] === ' ' ? [' ', '\t', '\n   ', ' # a,b \r\n\r\n\r\n '] : [' '];
      return sometimes(gaps.length > 1 ? 0.2 : 0.01) ? text.slice(0, start) + pick(gaps) + text.slice(start) : text;
    }, generateScript(seed));
    if (hasSyntaxError(source)) continue;
    formattedCount++;
    expect(evaluateOutcome(formatAndCheck(source)), source).toEqual(evaluateOutcome(source));
  }
  expect(formattedCount).toBeGreaterThan(scriptCount / 3);
});
