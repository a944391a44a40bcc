// The table that a notebook shows for an imported file: its units, with their names and abilities.
import type { ImportedFile, OutlineSection } from '../import/outline.js';
import { createTextColumn, type TextTable } from '../present/text-table.js';

/** A name that extends the section's first name is shortened to its suffix, as in `_melee`. */
function formatRow({ title, names: [first, ...others], abilities }: OutlineSection): string[] {
  const otherNames = others.map(name => (name.startsWith(`${first}_`) ? name.slice(first.length) : name));
  const abilityNames = abilities.map(({ name, status }) => (status === 'automatic' ? name : `${name} (${status})`));
  return [title, first, otherNames.join(', '), abilityNames.join(', ')];
}

/** Omits the columns that are empty. */
export function createImportTable({ outline }: ImportedFile): TextTable {
  const rows = outline.map(formatRow);
  const isUsed = (_: unknown, column: number): boolean => rows.some(row => row[column] !== '');
  const columns = ['Unit', 'Name', 'Suffixes and other names', 'Abilities'].map(createTextColumn);
  return { columns: columns.filter(isUsed), rows: rows.map(row => row.filter(isUsed)) };
}
