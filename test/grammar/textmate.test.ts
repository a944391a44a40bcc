import { readFileSync } from 'node:fs';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { expect, it } from 'vitest';
import { textMateGrammar } from '../../grammar/textmate.js';

const committedGrammar = JSON.parse(readFileSync('grammar/wcalc.tmLanguage.json', 'utf8'));

await oniguruma.loadWASM(readFileSync('node_modules/vscode-oniguruma/release/onig.wasm'));
const onigLib = Promise.resolve(oniguruma);
const grammar = await new textmate.Registry({ onigLib, loadGrammar: async () => structuredClone(committedGrammar) }).loadGrammar(
  'source.wcalc',
);

/** Returns the text of each token whose innermost scope starts with `scope`, using VS Code's tokenizer. */
function findTokensInScope(source, scope) {
  let state = textmate.INITIAL;
  return source.split('\n').flatMap(line => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.at(-1).startsWith(scope))
      .map(token => line.slice(token.startIndex, token.endIndex));
  });
}

it('is committed as `npm run textmate` writes it', () => expect(committedGrammar).toEqual(textMateGrammar));

it.each([
  ['10 x 2d6+3 attacks BS3+ DD3 vs 4++ | needed 90%', 'constant.numeric', ['10', '2d6', '3', '3+', 'D3', '4++', '90%']],
  ['Let sandy = A2 AND mk2_with VS bander # vs', 'keyword.control', ['AND', 'VS']],
  ['let Überwaffe2 = A2; let b = A1', 'entity.name', ['Überwaffe2', 'b']],
  ['"One #": range 24" S4 8" vs T4 # "two"', 'string', ['"One #"']],
  ['A2 vs T4 # "two"', 'comment', ['# "two"']],
  ['note """a\nvs"""\nA2 vs T4', 'keyword.control', ['note', 'vs']],
  ['ruleset 40k11\nroll 4d6kh3 | chance total >= 9', 'support', [' 40k11', 'chance']],
])('in %j finds as %s %j', (source, scope, expected) => expect(findTokensInScope(source, scope)).toEqual(expected));
