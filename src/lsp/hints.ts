// Inlay hints with each question's headline figure. Questions are solved one at a time, so that each has its own time limit.
import type { InlayHint, Position } from 'vscode-languageserver';
import type { Statement } from '../../grammar/ast.js';
import { sanitizeText, WcalcError, type Diagnostic } from '../base/diagnostic.js';
import { getSpanText } from '../base/source.js';
import { Plan } from '../language/execution/plan.js';
import { Interpreter, type Question, type Sweep } from '../language/index.js';
import { truncate } from '../present/format.js';
import { createView } from '../present/view.js';
import type { Highlight } from '../present/view-model.js';
import { ScriptContext } from './script-context.js';
import type { WorkspaceSnapshot } from './snapshot.js';

const maxLabelLength = 100;

/** The questions of the last `planHints` call on this thread. */
let plannedSweeps: readonly Sweep[] = [];

/** Returns the position of each valid question's hint. `solveHint` takes an index into that array. */
export function planHints(snapshot: WorkspaceSnapshot): Position[] {
  const context = new ScriptContext(snapshot);
  plannedSweeps = planValidQuestions(context, context.text)?.planned.filter((block): block is Sweep => !('kind' in block)) ?? [];
  return plannedSweeps.map(({ statement: { span } }) => context.getRange(span.end, span.end).end);
}

/** Plans `text`, or if it has errors, the questions that they cannot affect. */
function planValidQuestions(context: ScriptContext, text: string): Plan | undefined {
  try {
    return new Interpreter(context.options).plan(text, context.options);
  } catch (error) {
    if (!(error instanceof WcalcError)) throw error;
    const reducedText = error.diagnostics.reduce((source, diagnostic) => removeInvalidText(context, source, diagnostic), text);
    return reducedText === text ? undefined : planValidQuestions(context, reducedText);
  }
}

/** Blanks out an invalid question, which preserves offsets. Any other error may affect later statements, so the text is cut there. */
function removeInvalidText({ analysis, fileName }: ScriptContext, text: string, { file, start: offset }: Diagnostic): string {
  const statement = file === fileName ? analysis.findStatementAt(offset) : undefined;
  if (!statement) return '';
  const { start, end } = statement.span;
  return text.slice(0, start) + (isQuestion(statement) ? text.slice(start, end).replace(/./g, ' ') + text.slice(end) : '');
}

function isQuestion(statement: Statement): boolean {
  if (statement.kind !== 'invalid') return 'steps' in statement;
  return statement.keyword ? statement.keyword === 'roll' : /^[^=]* (vs|versus|fights)\b/i.test(getSpanText(statement.span));
}

function formatHighlight({ label, value, detail }: Highlight, includesDetail: boolean): string {
  return `${label}: ${value}${includesDetail && detail ? ` (${detail})` : ''}`;
}

export function solveHint(sweepIndex: number): Pick<InlayHint, 'label' | 'tooltip'> {
  try {
    const question = new Plan([plannedSweeps[sweepIndex]], () => {}).run()[0] as Question;
    const { answers, highlights, basis } = createView(question);
    const figures = [...answers, ...highlights];
    // The detail of an answer or of a sweep names the alternative that the figure belongs to.
    const includesDetail = (answers.length > 0 || question.axes.length > 0) && !figures[0]?.isSentence;
    const headline = figures.length > 0 ? formatHighlight(figures[0], includesDetail) : `${question.results.length} results`;
    const suffix = question.results.every(({ complete }) => complete) ? '' : ' (incomplete)';
    const lines = figures.map(figure => formatHighlight(figure, true));
    return {
      label: truncate(sanitizeText(headline).replaceAll('\n', ' '), maxLabelLength) + suffix,
      tooltip: sanitizeText([...lines, basis].join('\n')),
    };
  } catch (error) {
    if (!(error instanceof WcalcError)) throw error;
    return { label: 'not computed', tooltip: error.diagnostics[0].message };
  }
}
