// Traversals of the AST.
import type { GroupSyntax, Statement } from './ast.js';

/** The top-level groups of a statement's sides, or the recovered groups if it has a syntax error. Steps are not included. */
export function listSideGroups(statement: Statement): readonly GroupSyntax[] {
  if (statement.kind === 'let') return statement.side?.groups ?? statement.recoveredGroups ?? [];
  if (statement.kind === 'invalid') return statement.recoveredGroups;
  return 'left' in statement ? [...statement.left.groups, ...statement.right.groups] : [];
}

/** `groups` and all the groups inside their brackets, in pre-order. */
export function listNestedGroups(groups: readonly GroupSyntax[]): GroupSyntax[] {
  return groups.flatMap(group => {
    const sides = group.items.flatMap(item =>
      item.kind === 'braces' ? item.options.map(({ side }) => side) : item.kind === 'parentheses' ? item.side : [],
    );
    return [group, ...listNestedGroups(sides.flatMap(side => side.groups))];
  });
}
