import { EOF, type IToken } from 'chevrotain';
import { throwDiagnostic } from '../src/base/diagnostic.js';
import type { LetStatement, MatchupStatement, RollStatement, SideSyntax, Statement, TextStatement } from './ast.js';
import { requireName } from './names.js';
import { SideRules } from './side-rules.js';
import { getTokenSpan, unquoteString } from './token-text.js';
import * as T from './tokens.js';

/** The only parser. It adds the statement rules to those of sides and dice; its input is one classified statement. */
export class ScriptParser extends SideRules {
  constructor(validate = false) {
    super(validate);
    this.performSelfAnalysis();
  }

  readonly statement = this.RULE('statement', (): Statement => {
    // The classifier emits a label only before a roll or a matchup.
    const label = this.OPTION(this.labelOption);
    const statement = this.OR(this.statementAlternatives);
    return label
      ? this.ACTION(() => ({ ...statement, label: unquoteString(label), labelSpan: getTokenSpan(this.file, label) }))
      : statement;
  });

  private readonly labelOption = (): IToken => this.CONSUME(T.StatementLabel);
  private readonly statementAlternatives = [
    { ALT: (): Statement => this.SUBRULE(this.matchupStatement) },
    { ALT: (): Statement => this.SUBRULE(this.letStatement) },
    { ALT: (): Statement => this.SUBRULE(this.rollStatement) },
    { ALT: (): Statement => this.SUBRULE(this.rulesetStatement) },
    { ALT: (): Statement => this.SUBRULE(this.textStatement) },
  ];

  private readonly matchupStatement = this.RULE('matchupStatement', (): MatchupStatement => {
    const left = this.SUBRULE(this.side);
    let right: SideSyntax | undefined;
    const operator = this.OPTION(() => {
      const token = this.CONSUME(T.Versus);
      right = this.SUBRULE2(this.side);
      return token;
    });
    const steps = this.SUBRULE(this.steps);
    return this.ACTION(() => {
      // If input remains, chevrotain reports its first token instead, and the tree is discarded.
      if (!right && this.LA(1).tokenType === EOF) {
        const fix =
          'Add `vs` and a target (indent it if it is on the next line), name this with `let`, or roll plain dice with `roll`.';
        throwDiagnostic('no-target', left.span, 'This has no target.', fix);
      }
      const kind = operator?.image.toLowerCase() === 'fights' ? 'fights' : 'vs';
      return { kind, left, right: right!, steps, span: this.inputSpan };
    });
  });

  private readonly letStatement = this.RULE('letStatement', (): LetStatement => {
    const { name, nameSpan, span } = this.SUBRULE(this.letHeader);
    return this.OR<LetStatement>([
      { ALT: () => ({ kind: 'let', name, nameSpan, side: this.SUBRULE(this.side), span }) },
      {
        ALT: () => {
          this.CONSUME(T.Roll);
          return { kind: 'let', name, nameSpan, dice: this.SUBRULE(this.diceExpression), span };
        },
      },
    ]);
  });

  readonly letHeader = this.RULE('letHeader', (): LetStatement => {
    this.CONSUME(T.Let);
    const nameSpan = getTokenSpan(this.file, this.CONSUME(T.Name));
    this.CONSUME(T.Equals);
    return this.ACTION(() => ({ kind: 'let', name: requireName(nameSpan), nameSpan, span: this.inputSpan }));
  });

  private readonly rollStatement = this.RULE('rollStatement', (): RollStatement => {
    const span = this.inputSpan;
    this.CONSUME(T.Roll);
    return { kind: 'roll', dice: this.SUBRULE(this.rolledDice), steps: this.SUBRULE(this.steps), span };
  });

  private readonly rulesetStatement = this.RULE('rulesetStatement', (): TextStatement => {
    const span = this.inputSpan;
    this.CONSUME(T.Ruleset);
    const name = this.OPTION(() => this.CONSUME(T.Name));
    return this.ACTION(() => ({
      kind: 'ruleset',
      text: name?.payload.toLowerCase() ?? '',
      textSpan: name ? getTokenSpan(this.file, name) : { ...span, start: span.end },
      span,
    }));
  });

  /** `title`, `note` and `import`. */
  private readonly textStatement = this.RULE('textStatement', (): TextStatement => {
    const kind = this.CONSUME(T.TextKeyword).image.toLowerCase() as TextStatement['kind'];
    const literal = this.CONSUME(T.StringLiteral);
    this.CONSUME(EOF);
    return { kind, text: unquoteString(literal), textSpan: getTokenSpan(this.file, literal), span: this.inputSpan };
  });
}
