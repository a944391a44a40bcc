// The entries of the symbol table.
import type { Dice } from '../../../grammar/ast.js';
import { throwDiagnostic } from '../../base/diagnostic.js';
import type { Span } from '../../base/source.js';
import type { Ruleset } from '../../rulesets/api/ruleset.js';
import type { BoundSide } from './bound-tree.js';

export interface NameDefinition {
  /** As typed in its `let`. */
  readonly name: string;
  readonly ruleset: Ruleset;
  /** Absent if the definition has an error. */
  readonly side?: BoundSide;
  /** True for `let NAME = roll …`, which has `dice` instead of `side`. */
  readonly isRoll?: boolean;
  readonly dice?: Dice;
  /** The chain of imports that provided it, ending with its own file. */
  readonly importChain: readonly string[];
  /** Another import that defines the same name differently. */
  readonly conflictingImport?: string;
}

/** Aborts a statement that uses a definition whose error is already reported. */
export class InvalidDefinitionError extends Error {}

/** Rejects a use, at `span`, of a name that two imports define differently. */
export function checkImportConflict({ name, isRoll, importChain, conflictingImport }: NameDefinition, span: Span): void {
  if (conflictingImport === undefined) return;
  const fix = `Straight after the import that you mean, write \`let mine = ${isRoll ? 'roll ' : ''}${name}\`, and use that name.`;
  throwDiagnostic('ambiguous-name', span, `Both "${conflictingImport}" and "${importChain.at(-1)}" define \`${name}\`.`, fix);
}
