// A trie of a ruleset's syntax patterns, for finding the clauses that start at an atom.
import { groupBy } from '../../base/collections.js';
import {
  getPatternText,
  type ClauseDefinition,
  type SyntaxPattern,
  type Value,
  type ValueType,
} from '../../rulesets/api/definitions.js';

/** The end of one pattern. */
export interface PatternTerminal<P extends ClauseDefinition> {
  readonly definition: P;
  /** One type for each value that the pattern reads from the source. */
  readonly types: readonly ValueType[];
  readonly means?: Value | ((values: readonly Value[]) => Value);
  readonly pattern: SyntaxPattern;
}

/** One spelling of a qualifier. */
export interface QualifierPattern {
  readonly tokens: readonly string[];
  readonly qualifier: string;
}

/** Every field is always set, so that all nodes share one hidden class. */
export class TrieNode<P extends ClauseDefinition> {
  words: Map<string, TrieNode<P>> | undefined = undefined;
  value: TrieNode<P> | undefined = undefined;
  /** One child for each definition that takes qualifiers here, since each has its own list; see `firstDefinition`. */
  qualifiers: TrieNode<P>[] | undefined = undefined;
  terminals: PatternTerminal<P>[] | undefined = undefined;

  /** `firstDefinition` is the first definition whose pattern passes through this node, for error messages. */
  constructor(readonly firstDefinition: P | undefined) {}

  /** The child for `token`, which is created if it does not exist. */
  getOrAddChild(token: string, definition: P): TrieNode<P> {
    if (token === '#') return (this.value ??= new TrieNode(definition));
    if (token === '@') {
      const qualifiers = (this.qualifiers ??= []);
      return (
        qualifiers.find(({ firstDefinition }) => firstDefinition === definition) ??
        qualifiers[qualifiers.push(new TrieNode(definition)) - 1]
      );
    }
    const words = (this.words ??= new Map<string, TrieNode<P>>());
    return words.get(token) ?? words.set(token, new TrieNode(definition)).get(token)!;
  }
}

/** Splits a pattern into the tokens that the lexer would produce. */
function splitPattern(text: string): string[] {
  return text.toLowerCase().match(/n\/a|[a-z_]+|\d+|\+\+\+?|^\+(?= )|[<>]=?|[#@:%=*]|(?<=^| )-(?= |$)/g) ?? [];
}

export class PatternTrie<P extends ClauseDefinition> {
  readonly root = new TrieNode<P>(undefined);
  private cachedTokens?: ReadonlySet<string>;
  private readonly qualifierIndexes = new Map<object, Map<string, QualifierPattern[]>>();

  constructor(readonly definitions: readonly P[]) {
    for (const definition of definitions) for (const pattern of definition.spellings) this.addPattern(definition, pattern);
  }

  private addPattern(definition: P, pattern: SyntaxPattern): void {
    const text = getPatternText(pattern);
    const { values, means }: Exclude<SyntaxPattern, string> = typeof pattern === 'string' ? { text } : pattern;
    const types = values ?? (text.includes('#') ? [definition.value!] : []);
    if (types[0]?.kind !== 'choice') this.insert(text, { definition, types, means, pattern });
    if (types.length !== 1) return;
    for (const [option, spellings] of Object.entries(types[0].options ?? {})) {
      const meaning = typeof means === 'function' ? means([option]) : option;
      for (const optionText of spellings)
        this.insert(text.replace('#', ` ${optionText} `), { definition, types: [], means: meaning, pattern });
    }
  }

  private insert(text: string, terminal: PatternTerminal<P>): void {
    const node = splitPattern(text).reduce((parent, token) => parent.getOrAddChild(token, terminal.definition), this.root);
    (node.terminals ??= []).push(terminal);
  }

  /** The qualifiers of `definition` that start with `token`, longest first. */
  findQualifiers(definition: P, token: string): readonly QualifierPattern[] | undefined {
    let list = this.qualifierIndexes.get(definition.qualifiers!);
    if (!list) {
      const all = Object.entries(definition.qualifiers!)
        .flatMap(([qualifier, spellings]) => spellings.map(text => ({ tokens: splitPattern(text), qualifier })))
        .sort((a, b) => b.tokens.length - a.tokens.length);
      list = groupBy(all, ({ tokens }) => tokens[0]);
      this.qualifierIndexes.set(definition.qualifiers!, list);
    }
    return list.get(token);
  }

  /** The listed qualifier of `definition` that the quoted `text` spells (`"Vehicles"`), or else `text` in lower case. */
  resolveQualifier(definition: P, text: string): string {
    const lowerCase = text.trim().toLowerCase();
    const tokens = lowerCase.split(/[\s-]+/);
    return (
      this.findQualifiers(definition, tokens[0])?.find(qualifier => qualifier.tokens.join() === tokens.join())?.qualifier ??
      lowerCase
    );
  }

  /** Every word that occurs in the patterns. */
  get tokens(): ReadonlySet<string> {
    if (this.cachedTokens) return this.cachedTokens;
    const texts = this.definitions.flatMap(({ spellings, qualifiers, value }) => [
      ...spellings.map(getPatternText),
      ...Object.values({ ...qualifiers, ...value?.options }).flat(),
    ]);
    return (this.cachedTokens = new Set(texts.flatMap(splitPattern).filter(token => /^[a-z]/.test(token))));
  }
}
