// Summarizes an imported script for display: each of its sections, with the names that it defines and their abilities.
import { sanitizeText } from './io/text.js';
import type { AbilityClause, SideDefinition, Statement } from './script-model.js';

export interface OutlineSection {
  readonly title: string;
  readonly names: readonly string[];
  readonly abilities: readonly Pick<AbilityClause, 'name' | 'status'>[];
}

export interface ImportedFile {
  readonly name: string;
  readonly outline: readonly OutlineSection[];
}

function listAbilities({ groups, sharedClauses, abilities = [] }: SideDefinition): AbilityClause[] {
  const groupClauses = groups.flatMap(({ attacks = [], profile = [], abilities = [] }) => [
    ...attacks.flat(),
    ...profile,
    ...abilities,
  ]);
  return [...groupClauses, ...sharedClauses.flat(), ...abilities].filter(
    (clause): clause is AbilityClause => typeof clause !== 'string' && clause.kind === 'ability',
  );
}

/** Omits the sections that define nothing. */
export function createOutline(statements: readonly Statement[]): OutlineSection[] {
  const sections = [{ title: '', names: [] as string[], statuses: new Map<string, AbilityClause['status']>() }];
  for (const statement of statements) {
    if (statement.kind === 'heading') sections.push({ title: sanitizeText(statement.title), names: [], statuses: new Map() });
    const { names, statuses } = sections.at(-1)!;
    if (statement.kind === 'side' || statement.kind === 'choice') names.push(statement.name);
    if (statement.kind === 'side')
      for (const { name, status } of listAbilities(statement)) statuses.set(sanitizeText(name, 200), status);
  }
  return sections
    .filter(({ names }) => names.length > 0)
    .map(({ title, names, statuses }) => ({
      title,
      names,
      abilities: [...statuses].map(([name, status]) => ({ name, status })),
    }));
}
