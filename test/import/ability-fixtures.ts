import { printEffect } from '../../src/import/40k/abilities/index.js';

/** Prints a part of a reading in the form of wcalc source. */
export function printPart({ name, isOptional, scope, effects }) {
  const prefix = `${isOptional ? 'optional ' : ''}${scope.kind === 'unit' ? 'unit ' : ''}`;
  return `${prefix}ability "${name}" (${effects.map(printEffect).join(', ')})`;
}
