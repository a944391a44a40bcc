// The TextMate grammar, derived from the lexer's patterns. `npm run textmate` writes it to wcalc.tmLanguage.json.
import { operatorKeywords, statementKeywords, patterns } from './patterns.js';

/** TextMate's Oniguruma writes a code point as `\x{…}`, and takes its flags inline. */
function toOniguruma(pattern: string): string {
  return `(?i:${pattern.replace(/\\u([0-9a-f]{4})/g, '\\x{$1}')})`;
}

function createRule(scope: string, pattern: string): object {
  return { name: `${scope}.wcalc`, match: toOniguruma(pattern) };
}

function createKeywordPattern(words: readonly string[]): string {
  return `(?:${words.join('|')})${patterns.endOfWord}`;
}

const startOfStatement = `(?:^|(?<=;))(?:${patterns.space})?`;

// Of the rules that match at the earliest offset, the first wins, so they are in the lexer's order.
export const textMateGrammar = {
  name: 'wcalc',
  scopeName: 'source.wcalc',
  fileTypes: ['wcalc'],
  patterns: [
    createRule('comment.line.number-sign', patterns.comment),
    {
      name: 'string.quoted.triple.wcalc',
      begin: '"""',
      end: '"""',
      patterns: [createRule('constant.character.escape', '\\\\["\\\\]')],
    },
    createRule('string.quoted', patterns.string),
    {
      match: toOniguruma(`${startOfStatement}(let)${patterns.space}(${patterns.name})`),
      captures: { 1: { name: 'storage.type.wcalc' }, 2: { name: 'entity.name.function.wcalc' } },
    },
    {
      match: toOniguruma(`${startOfStatement}(ruleset)${patterns.endOfWord}([^#;]*)`),
      captures: { 1: { name: 'keyword.control.wcalc' }, 2: { name: 'support.type.wcalc' } },
    },
    createRule('keyword.control', createKeywordPattern([...statementKeywords, ...operatorKeywords, 'versus', 'without'])),
    createRule('constant.language', createKeywordPattern(['none'])),
    {
      match: toOniguruma(`(\\|)(?:${patterns.space})?(${patterns.word})?`),
      captures: { 1: { name: 'keyword.operator.wcalc' }, 2: { name: 'support.function.wcalc' } },
    },
    createRule('constant.numeric.dice', patterns.dice),
    createRule('constant.numeric', `${patterns.number}(?:\\++(?!\\d|d\\d)|%)?`),
    // A word has no colour, but is matched whole so that no other rule matches inside it.
    createRule('meta.word', patterns.word),
    createRule('keyword.operator', `${patterns.comparison}|=|\\.\\.`),
    createRule('punctuation.section.braces', '[{}]'),
  ],
};
