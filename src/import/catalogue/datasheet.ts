// The game-neutral part of resolving a faction: its root entries, its army rules and the options of one unit.
import { exportInfos, exportSelection, type ExportedSelection } from './export.js';
import type { Datasheet, DatasheetOption } from './faction.js';
import { getLineage, getSubtree, type Instance, type Slot } from './instance.js';
import type { LinkedNode, Linker } from './linker.js';
import { enumerateOptions } from './options.js';
import { addToForce } from './repository.js';

/** The root entries of the catalogue, then those that it imports, each once. */
export function getRootEntries(linker: Linker): LinkedNode[] {
  return linker.getRootCatalogues().flatMap(catalogue => linker.getContents(catalogue).entries);
}

/** The rules and profiles at the root of the catalogue. */
export function exportArmy(linker: Linker): ExportedSelection {
  const root = addToForce(linker, { ...linker.catalogue, kind: 'entry', ids: [] });
  return { ...exportSelection(root), ...exportInfos(linker.getContents(linker.catalogue).infos, root) };
}

function getBearer(option: Instance): Instance | undefined {
  return getLineage(option).find(({ entry, parent }) => entry.type === 'model' || !parent);
}

/** The profiles of `bearer`, without its selections. */
function exportBearer(bearer: Instance): ExportedSelection {
  return { ...exportSelection(bearer), number: 1, rules: [], categories: [], costs: [], selections: [] };
}

/** The options of the unit `root` that `isIncluded` accepts, and the broken links found on the way. */
export function exportOptions(root: Instance, isIncluded: (slot: Slot) => boolean): Pick<Datasheet, 'options' | 'brokenLinks'> {
  const instances = enumerateOptions(root, isIncluded);
  const baseProfiles = new Map<LinkedNode, string>();
  const serializeProfiles = ({ profiles }: ExportedSelection): string => JSON.stringify(profiles);
  for (const model of [root, ...instances])
    if (getBearer(model) === model && !baseProfiles.has(model.entry))
      baseProfiles.set(model.entry, serializeProfiles(exportBearer(model)));
  const options = instances.map((option): DatasheetOption => {
    const bearer = getBearer(option)!;
    const modifiedBearer = bearer === option ? undefined : exportBearer(bearer);
    return {
      path: getLineage(option)
        .slice(1, -1)
        .map(({ entry }) => entry.name)
        .reverse(),
      selection: exportSelection(option),
      modifiedBearer:
        modifiedBearer && serializeProfiles(modifiedBearer) !== baseProfiles.get(bearer.entry) ? modifiedBearer : undefined,
    };
  });
  const nodes = getSubtree(root).flatMap(({ entry, groups }) => [entry, ...groups]);
  return { options, brokenLinks: [...new Set(nodes.flatMap(node => root.force.linker.getContents(node).brokenLinks))] };
}
