// Resolves a Kill Team catalogue to its operatives. Each has every weapon that it may take among its options.
import { exportArmy, exportOptions, getRootEntries } from '../catalogue/datasheet.js';
import { selectDefaults } from '../catalogue/defaults.js';
import { exportSelection, flattenExported, type ExportedSelection } from '../catalogue/export.js';
import type { Datasheet, Faction } from '../catalogue/faction.js';
import type { Linker } from '../catalogue/linker.js';
import { addToForce } from '../catalogue/repository.js';

function hasProfile(selection: ExportedSelection, typeName: string): boolean {
  return flattenExported(selection).some(({ profiles }) => profiles.some(profile => profile.typeName === typeName));
}

/**
 * The visibility of root entries is ignored, since a team hides operatives only to enforce its composition rules. The weapons
 * among the team's equipment become the selections of `army`.
 */
export function resolveTeam(linker: Linker): Faction {
  const entries = getRootEntries(linker).filter(({ kind }) => kind === 'entry');
  const candidates = entries.map((entry): Datasheet => {
    const root = selectDefaults(addToForce(linker, entry));
    const selection = exportSelection(root);
    const sizes = [{ modelCount: 1, points: 0, selection }];
    return {
      name: selection.name,
      availability: 'standard',
      sizes,
      leaders: [],
      passengers: [],
      ...exportOptions(root, () => true),
    };
  });
  const datasheets = candidates.filter(({ sizes }) => hasProfile(sizes[0].selection, 'Operative'));
  const equipment = candidates
    .filter(candidate => !datasheets.includes(candidate))
    .flatMap(({ sizes, options }) => [...sizes, ...options].map(({ selection }) => selection))
    .filter(selection => hasProfile(selection, 'Weapons') && !hasProfile(selection, 'Operative'));
  const { name: catalogueName, revision } = linker.catalogue;
  return { catalogueName, revision, army: { ...exportArmy(linker), selections: equipment }, detachments: [], datasheets };
}
