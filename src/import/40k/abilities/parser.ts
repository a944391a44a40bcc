import { EmbeddedActionsParser, EOF, tokenMatcher, type IToken, type TokenType } from 'chevrotain';
import * as t from './tokens.js';

export interface Noun {
  /** The token that links this noun to the one before: a `Relation` or a `Possessive`. */
  link?: TokenType;
  determiner?: string;
  /** A `Pronoun` or a `TargetNoun`. */
  pronoun?: IToken;
  /** The words before the head: keywords, a name, `friendly`, `melee`. */
  modifiers: string[];
  head?: string;
  states: IToken[];
  /** Qualifiers that the grammar does not read, such as a distance. */
  restrictions: string[];
}

export interface Action {
  /** The token that selects the action: `Add`, `Improve`, `Change`, `Reroll`, `Ignore`, `Statement` or a grant. */
  verb: IToken;
  statistics?: IToken;
  /** `ByAmount` after `Improve`, `ToValue` after `Change`, `OfOne` after `Reroll`, `AgainstKinds` after a grant. */
  complement?: IToken;
  /** The attack, weapons or models whose statistics change. */
  owner?: Noun[];
  /** The action follows `or`: the player chooses between it and the one before. */
  isAlternative?: boolean;
}

export type Clause =
  | { kind: 'trigger' | 'condition'; nouns: Noun[] }
  | { kind: 'statement'; subject?: Noun[]; actions: Action[] }
  | { kind: 'adverbial' | 'critical'; token: IToken }
  | { kind: 'unknown' };

export interface ParsedClause {
  readonly clause: Clause;
  /** The commas and conjunctions before the clause. */
  readonly joiner: string;
  readonly text: string;
}

const separators = [t.Comma, t.And, t.Or];
const grants = [t.Grant, t.WeaponAbility, t.TerseModifier, t.ValueGrant];
const nounStarts = [t.Pronoun, t.TargetNoun, t.ChosenTarget, t.Determiner, t.Word, t.Head, t.WeaponAbility];
const imperatives = [t.Add, t.Improve, t.Reroll, t.YouCan];
const clauseEnds = [...separators, EOF, t.If, t.EachTime, t.Adverbial];

const isOneOf = (token: IToken | undefined, types: readonly TokenType[]): boolean =>
  token !== undefined && types.some(type => tokenMatcher(token, type));
const getEmptyMessage = (): string => '';

/** An LL(1) grammar of one clause, with gates where a list needs more lookahead. The first matching alternative wins. */
class ClauseParser extends EmbeddedActionsParser {
  /** The token after the clause that was parsed last. */
  nextToken?: IToken;

  constructor() {
    super(t.vocabulary, {
      maxLookahead: 1,
      skipValidations: true,
      errorMessageProvider: {
        buildMismatchTokenMessage: getEmptyMessage,
        buildNotAllInputParsedMessage: getEmptyMessage,
        buildNoViableAltMessage: getEmptyMessage,
        buildEarlyExitMessage: getEmptyMessage,
      },
    });
    this.performSelfAnalysis();
  }

  clause = this.RULE('clause', (): Clause => {
    const clause = this.OR<Clause>([
      { ALT: () => ({ kind: 'adverbial', token: this.CONSUME(t.Adverbial) }) },
      { ALT: () => ({ kind: 'critical', token: this.CONSUME(t.OnCritical) }) },
      { ALT: () => (this.CONSUME(t.EachTime), { kind: 'trigger', nouns: this.SUBRULE(this.nounChain) }) },
      // The second verb of "makes a ranged attack, or makes a melee attack".
      { ALT: () => (this.CONSUME(t.Makes), { kind: 'trigger', nouns: this.SUBRULE1(this.nounChain) }) },
      { ALT: () => (this.CONSUME(t.If), { kind: 'condition', nouns: this.SUBRULE2(this.nounChain) }) },
      {
        // A weapon ability before a noun is part of the subject: "Lethal Hits weapons".
        GATE: () => !isOneOf(this.LA(1), [t.WeaponAbility]) || !isOneOf(this.LA(2), [t.Head]),
        ALT: () => ({ kind: 'statement', actions: this.SUBRULE(this.predicate) }),
      },
      { ALT: () => ({ kind: 'statement', subject: this.SUBRULE3(this.nounChain), actions: this.SUBRULE1(this.predicate) }) },
    ]);
    this.ACTION(() => (this.nextToken = this.LA(1)));
    // Consuming the remainder avoids the cost of an exception for each clause.
    this.MANY(() => this.CONSUME(t.AnyToken));
    return clause;
  });

  /** A verb alone has no actions: a list item that starts with a condition separates the verb from its object. */
  private predicate = this.RULE('predicate', (): Action[] =>
    this.OR<Action[]>([
      { ALT: () => (this.CONSUME(t.Have), this.OPTION(() => this.SUBRULE(this.grantList)) ?? []) },
      { ALT: () => (this.CONSUME(t.Can), this.OPTION1(() => this.SUBRULE(this.action)) ?? []) },
      { ALT: () => (this.CONSUME(t.YouCan), this.SUBRULE1(this.action)) },
      { ALT: () => this.SUBRULE1(this.grantList) },
      { ALT: () => this.SUBRULE2(this.action) },
    ]),
  );

  private grantList = this.RULE('grantList', (): Action[] => {
    const actions = [this.SUBRULE(this.grant)];
    this.MANY({
      GATE: () => this.isListContinued(grants),
      DEF: () => actions.push({ isAlternative: this.SUBRULE(this.separator), ...this.SUBRULE1(this.grant) }),
    });
    return actions;
  });

  private grant = this.RULE('grant', (): Action => {
    const verb = this.OR(grants.map(type => ({ ALT: () => this.CONSUME(type) })));
    return { verb, complement: this.OPTION(() => this.CONSUME(t.AgainstKinds)) };
  });

  private action = this.RULE('action', (): Action[] =>
    this.OR<Action[]>([
      { ALT: () => [{ verb: this.CONSUME(t.Statement) }] },
      { ALT: () => [{ verb: this.CONSUME(t.Add), ...this.SUBRULE(this.statistics) }] },
      { ALT: () => [{ verb: this.CONSUME(t.Improve), ...this.SUBRULE1(this.statistics), complement: this.CONSUME(t.ByAmount) }] },
      { ALT: () => [{ verb: this.CONSUME(t.Change), ...this.SUBRULE2(this.statistics), complement: this.CONSUME(t.ToValue) }] },
      { ALT: () => this.SUBRULE(this.rollList) },
    ]),
  );

  private rollList = this.RULE('rollList', (): Action[] => {
    const verb = this.OR([{ ALT: () => this.CONSUME(t.Reroll) }, { ALT: () => this.CONSUME(t.Ignore) }]);
    const actions: Action[] = [{ verb, ...this.SUBRULE(this.statistics) }];
    this.MANY({
      GATE: () => this.isListContinued([t.Characteristics]),
      DEF: () => actions.push({ verb, isAlternative: this.SUBRULE(this.separator), ...this.SUBRULE1(this.statistics) }),
    });
    return actions;
  });

  /** "the Strength characteristic of that attack", "that attack's Hit roll", "a Hit roll of 1". */
  private statistics = this.RULE('statistics', (): Omit<Action, 'verb'> => {
    let owner = this.OPTION(() => {
      const nouns = this.SUBRULE(this.nounChain);
      this.CONSUME(t.Possessive);
      return nouns;
    });
    const statistics = this.CONSUME(t.Characteristics);
    const complement = this.OPTION1(() => this.CONSUME(t.OfOne));
    this.OPTION2(() => {
      const link = this.OR([t.Of, t.By, t.Targets].map(type => ({ ALT: () => this.CONSUME(type) })));
      owner = this.SUBRULE1(this.nounChain);
      this.ACTION(
        () => (owner![0].link = link.tokenType === t.Targets && !/attack/.test(owner![0].head ?? '') ? t.Targets : undefined),
      );
    });
    return { statistics, complement, owner };
  });

  /** Nouns joined by relations, as a flat list: "a model | in this unit | makes a melee attack | that targets a vehicle". */
  private nounChain = this.RULE('nounChain', (): Noun[] => {
    const nouns = [this.SUBRULE(this.noun)];
    this.MANY({
      GATE: () => isOneOf(this.LA(2), nounStarts),
      DEF: () => {
        const link = this.OR([{ ALT: () => this.CONSUME(t.Relation) }, { ALT: () => this.CONSUME(t.Possessive) }]);
        nouns.push({ ...this.SUBRULE1(this.noun), link: link.tokenType });
      },
    });
    return nouns;
  });

  private noun = this.RULE('noun', (): Noun => {
    const noun: Noun = { modifiers: [], states: [], restrictions: [] };
    this.OR([
      { ALT: () => (noun.pronoun = this.CONSUME(t.Pronoun)) },
      { ALT: () => (noun.pronoun = this.CONSUME(t.TargetNoun)) },
      { ALT: () => (noun.pronoun = this.CONSUME(t.ChosenTarget)) },
      {
        ALT: () => {
          noun.determiner = this.OPTION(() => this.CONSUME(t.Determiner).image);
          this.MANY({
            GATE: () => !isOneOf(this.LA(1), separators) || (noun.modifiers.length > 0 && this.isModifierListContinued()),
            DEF: () => {
              const word = this.OR1([t.Word, t.WeaponAbility, ...separators].map(type => ({ ALT: () => this.CONSUME(type) })));
              noun.modifiers.push(word.image);
            },
          });
          noun.head = this.OPTION1(() => this.CONSUME(t.Head).image.replace(/s$/, ''));
        },
      },
    ]);
    this.MANY1(() =>
      this.OR2([
        { ALT: () => noun.states.push(this.CONSUME(t.State)) },
        { ALT: () => noun.restrictions.push(this.SUBRULE(this.restriction)) },
      ]),
    );
    return noun;
  });

  private restriction = this.RULE('restriction', (): string => {
    const words = [this.CONSUME(t.Restriction).image];
    this.MANY({
      GATE: () => !isOneOf(this.LA(1), [t.Comma, t.Have, t.Can, t.Makes, t.ByAmount, ...imperatives, ...grants]),
      DEF: () => words.push(this.CONSUME(t.AnyToken).image),
    });
    return words.join(' ');
  });

  /** Returns whether the separator is a disjunction. */
  private separator = this.RULE('separator', (): boolean => {
    let isDisjunction = false;
    this.AT_LEAST_ONE(
      () => (isDisjunction = this.OR(separators.map(type => ({ ALT: () => this.CONSUME(type) }))).image === 'or'),
    );
    return isDisjunction;
  });

  private isListContinued(itemTypes: readonly TokenType[]): boolean {
    return isOneOf(this.LA(isOneOf(this.LA(2), separators) ? 3 : 2), itemTypes);
  }

  /** A separator is inside a noun when a list of words with a conjunction follows: "Monster, Vehicle or Fortification unit". */
  private isModifierListContinued(): boolean {
    let distance = 1;
    let hasConjunction = false;
    for (; distance < 24 && isOneOf(this.LA(distance), [t.Word, ...separators]); distance++) {
      hasConjunction ||= isOneOf(this.LA(distance), [t.And, t.Or]);
      if (distance > 1 && hasConjunction && isOneOf(this.LA(distance), [t.Word])) return true;
    }
    return false;
  }
}

let parser: ClauseParser | undefined;

/** Parses a sentence clause by clause. Panic-mode recovery: a clause with a syntax error is `unknown` up to the next boundary. */
export function parseSentence(sentence: string): ParsedClause[] {
  const tokens = t.tokenize(sentence);
  const getText = (start: number, end: number): string =>
    sentence.slice(tokens[start].startOffset, tokens[end]?.startOffset).trim();
  const clauses: ParsedClause[] = [];
  for (let index = 0; index < tokens.length;) {
    const joinerStart = index;
    while (isOneOf(tokens[index], separators)) index++;
    if (index === tokens.length) break;
    const [clause, tokenCount] = parseClause(tokens.slice(index));
    clauses.push({ clause, joiner: getText(joinerStart, index), text: getText(index, index + tokenCount) });
    index += tokenCount;
  }
  return clauses;
}

function parseClause(tokens: IToken[]): [clause: Clause, tokenCount: number] {
  parser ??= new ClauseParser();
  parser.input = tokens;
  parser.nextToken = undefined;
  const clause = parser.clause();
  const nextToken = parser.nextToken as IToken | undefined;
  if (nextToken && nextToken !== tokens[0]) {
    const isComplete =
      isOneOf(nextToken, clauseEnds) ||
      clause.kind === 'adverbial' ||
      (clause.kind === 'trigger' && isOneOf(nextToken, imperatives));
    if (isComplete) return [clause, nextToken.tokenType === EOF ? tokens.length : tokens.indexOf(nextToken)];
  }
  const boundary = tokens.findIndex(
    (token, index) =>
      index > 0 &&
      (token.tokenType === t.Comma ||
        (token.tokenType === t.And &&
          isOneOf(tokens[index + 1], [t.Comma, t.EachTime, t.Statement, t.Add, t.Improve, t.YouCan, t.Have]))),
  );
  return [{ kind: 'unknown' }, boundary < 0 ? tokens.length : boundary];
}
