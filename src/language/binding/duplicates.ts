// Reports a stat or a step that is written twice.
import { mapArray } from '../../base/collections.js';
import type { DiagnosticCollector } from '../../base/diagnostic.js';
import { getSpanText } from '../../base/source.js';
import type { Clause, ClauseDefinition, RuleDefinition } from '../../rulesets/api/definitions.js';
import { isCondition } from './conditions.js';
import type { Part, Segment } from './bound-tree.js';
import { isStat } from '../../rulesets/api/merge.js';

/** The clauses written in the part itself, for each of its alternatives, excluding those of names. */
function listWrittenClauses(part: Part): readonly (readonly Clause[])[] {
  if (part.kind === 'fixed') return [part.clauses];
  if (part.kind === 'varied') return [...part.clauses.values()];
  const segments = part.kind === 'choice' ? part.options.flatMap(({ groups }) => groups.map(group => group.segments[0])) : [];
  return segments.filter(({ head }) => !head).map(({ own }) => own.flatMap(inner => listWrittenClauses(inner)[0] ?? []));
}

/** A stat with a condition may repeat one without. */
function listUngovernedClauses(part: Part, index: number, parts: readonly Part[]): readonly (readonly Clause[])[] {
  const isGoverned =
    index + 1 < parts.length && listWrittenClauses(parts[index + 1]).some(([first]) => first && isCondition(first));
  return listWrittenClauses(part).map(clauses => (isGoverned ? clauses.slice(0, part.kind === 'choice' ? 0 : -1) : clauses));
}

/** A stat may replace a name's value, but not a value written in the same group. */
export function checkDuplicateStats({ own, shared }: Segment, diagnostics: DiagnosticCollector): void {
  const parts = shared.length === 0 ? own : own.concat(shared);
  checkDuplicateClauses(parts.length > 1 ? parts.map(listUngovernedClauses) : mapArray(parts, listWrittenClauses), diagnostics);
}

function findDuplicate(
  clause: Clause<ClauseDefinition>,
  others: readonly Clause<ClauseDefinition>[],
  end: number,
): Clause<ClauseDefinition> | undefined {
  for (let i = 0; i < end; i++) {
    if (
      others[i].definition === clause.definition &&
      others[i].value !== undefined &&
      !others[i].conditions &&
      others[i].qualifiers.join() === clause.qualifiers.join()
    )
      return others[i];
  }
  return undefined;
}

/** Each entry of `parts` lists alternatives, which are not duplicates of one another. */
export function checkDuplicateClauses(
  parts: readonly (readonly (readonly Clause<ClauseDefinition>[])[])[],
  diagnostics: DiagnosticCollector,
): void {
  const seen: Clause<ClauseDefinition>[] = [];
  for (const alternatives of parts) {
    const previousCount = seen.length;
    for (const clauses of alternatives) {
      for (let i = 0; i < clauses.length; i++) {
        const clause = clauses[i];
        if (clause.value === undefined || clause.conditions) continue;
        const first = findDuplicate(clause, seen, previousCount) ?? findDuplicate(clause, clauses, i);
        // The definition is read last: its properties are slow to load, since definitions have many hidden classes.
        if (first && (!isStat(clause.definition) || (clause.definition as RuleDefinition).afterAlso === 'accumulate')) continue;
        // In `D6+3 torrent S5 D2` the fault is the first value, which was probably meant for another stat.
        const ambiguity =
          first && (first.definition as RuleDefinition).findAmbiguity?.(first as Clause, clauses as readonly Clause[]);
        if (ambiguity)
          return diagnostics.add({ code: ambiguity.code, span: first.span, cause: ambiguity.cause, fix: ambiguity.fix });
        if (first) {
          const cause = `${clause.definition.name} is given twice: \`${getSpanText(first.span)}\` and \`${getSpanText(clause.span)}\`.`;
          return diagnostics.add({
            code: 'twice',
            span: clause.span,
            cause,
            fix: 'Keep one, or put both in braces to compare them.',
          });
        }
        if (parts.length > 1 && !findDuplicate(clause, seen, seen.length)) seen.push(clause);
      }
    }
  }
}
