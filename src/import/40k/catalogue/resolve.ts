// Resolves a Warhammer 40,000 catalogue to its datasheets, detachments and enhancements, by BSData's conventions.
import { getEntrySlots } from '../../catalogue/constraints.js';
import { exportArmy, exportOptions, getRootEntries } from '../../catalogue/datasheet.js';
import { selectDefaults, substituteSelection } from '../../catalogue/defaults.js';
import { exportSelection, flattenExported, type ExportedSelection } from '../../catalogue/export.js';
import type { Datasheet, DatasheetSize, Detachment, Faction } from '../../catalogue/faction.js';
import { cloneInstance, createInstance, getSubtree, type Instance, type Slot } from '../../catalogue/instance.js';
import type { LinkedNode, Linker } from '../../catalogue/linker.js';
import { isHidden } from '../../catalogue/modifiers.js';
import { countModels, enumerateSizes, selectSmallestComposition } from '../../catalogue/options.js';
import { addToForce } from '../../catalogue/repository.js';
import { findLeaders } from './leaders.js';

/** Campaign upgrades hang under nearly every unit and weapon, and are no part of a datasheet. */
export function isCampaignEntry(name: string): boolean {
  return /^(crusade|weapon modifications|crusade relic upgrades|order of battle)$/i.test(name);
}

function isEnhancement({ entry, groups }: Slot): boolean {
  return (
    groups.some(({ name }) => /enhancement/i.test(name)) ||
    entry.costs.some(({ name, value }) => /^enhancement/i.test(name) && value > 0)
  );
}

function isWargear(slot: Slot): boolean {
  return !isEnhancement(slot) && !/^warlord$/i.test(slot.entry.name);
}

function sumPoints(unit: ExportedSelection): number {
  const costs = flattenExported(unit).flatMap(({ costs }) => costs);
  return costs.reduce((sum, { name, value }) => sum + (name === 'pts' ? value : 0), 0);
}

function isPassenger(model: ExportedSelection): boolean {
  const texts = model.profiles.flatMap(({ characteristics }) => characteristics.map(({ $text }) => $text));
  return texts.some(text => /is destroyed, this model is treated as a model disembarking/i.test(text.replace(/\s+/g, ' ')));
}

function exportSize(root: Instance): DatasheetSize {
  const unit = exportSelection(root);
  const selections = unit.selections.filter(model => !isPassenger(model));
  const modelCount = countModels(root) - (unit.selections.length - selections.length);
  return { modelCount, points: sumPoints(unit), selection: { ...unit, selections } };
}

/** A unit pays for the next listed size, so only the largest size at each cost is kept beside the default. */
function exportSizes(root: Instance): DatasheetSize[] {
  const defaultSize = exportSize(root);
  const sizesByPoints = new Map(
    enumerateSizes(root)
      .map(exportSize)
      .map(size => [size.points, size]),
  );
  return [defaultSize, ...[...sizesByPoints.values()].filter(({ points }) => points !== defaultSize.points)];
}

/** The entries that switch on hidden datasheets, such as `Show Legends`. */
function findToggles(linker: Linker, pattern: RegExp): LinkedNode[] {
  const rootEntries = getRootEntries(linker);
  const containers = rootEntries.filter(({ name }) => /^show\/hide/i.test(name));
  const slots = containers.flatMap(entry => getEntrySlots(addToForce(linker, entry)));
  return [...rootEntries, ...slots.map(({ entry }) => entry)].filter(({ name }) => pattern.test(name));
}

function findDetachments(linker: Linker): Instance[] {
  const roots = getRootEntries(linker)
    .filter(({ name }) => /^detachments?( choice)?$/i.test(name))
    .map(entry => addToForce(linker, entry));
  const choices = roots.filter(root => !isHidden(root.entry, root)).map(root => ({ root, slots: getEntrySlots(root) }));
  // A chapter without a choice of its own imports that of its parent faction, and the smaller ones of its allies.
  const ownEntries = linker.getContents(linker.catalogue).entries;
  const choice =
    choices.find(({ root }) => ownEntries.includes(root.entry)) ?? choices.sort((a, b) => b.slots.length - a.slots.length)[0];
  return choice?.slots.map(slot => substituteSelection(cloneInstance(choice.root), slot, 1)) ?? [];
}

function isUnit(unit: ExportedSelection): boolean {
  return flattenExported(unit).some(
    ({ type, profiles }) => type !== 'upgrade' || profiles.some(({ typeName }) => typeName === 'Unit'),
  );
}

function isAlly({ categories }: ExportedSelection): boolean {
  return categories.some(({ name, primary }) => primary && /^allie[sd]\b|^unaligned/i.test(name));
}

function isTitan({ categories }: ExportedSelection): boolean {
  return categories.some(({ name }) => /^faction:.*titanicus/i.test(name));
}

interface AvailableUnit {
  readonly root: Instance;
  readonly selection: ExportedSelection;
  readonly availability: Datasheet['availability'];
}

/** The faction's own datasheets. Allies that a catalogue imports from another faction are left to that faction. */
function findUnits(linker: Linker, detachments: readonly Instance[]): AvailableUnit[] {
  const ownEntries = new Set(linker.getContents(linker.catalogue).entries);
  // The datasheets of Chaos Daemons are behind the same toggles in their own catalogue as in those of their allies.
  const factionToggles = /daemons$/i.test(linker.catalogue.name) ? findToggles(linker, /^show \w+ daemons$/i) : [];
  const allToggles = [...factionToggles, ...findToggles(linker, /^show (legends|crucible)/i)];
  const unitsByName = new Map<string, AvailableUnit>();
  for (const entry of getRootEntries(linker)) {
    const detachmentSettings = ownEntries.has(entry) ? detachments.map(detachment => [...allToggles, detachment.entry]) : [];
    const roots = [factionToggles, allToggles, ...detachmentSettings].map(settings => addToForce(linker, entry, settings));
    const index = roots.findIndex(root => !isHidden(entry, root));
    if (index < 0 || entry.kind !== 'entry') continue;
    const root = selectSmallestComposition(selectDefaults(roots[index]));
    const selection = exportSelection(root);
    if (
      !isUnit(selection) ||
      unitsByName.has(selection.name) ||
      (!ownEntries.has(entry) && (isAlly(selection) || isTitan(selection)))
    )
      continue;
    const isLegends = index === 1 || /\[legends\]/i.test(selection.name);
    unitsByName.set(selection.name, {
      root,
      selection,
      availability: isLegends ? 'legends' : index === 0 && !isAlly(selection) ? 'standard' : 'restricted',
    });
  }
  return [...unitsByName.values()].sort((a, b) => a.selection.name.localeCompare(b.selection.name, 'en'));
}

/** An enhancement belongs to a detachment if some unit can take it there. */
function exportDetachment(detachment: Instance, units: readonly AvailableUnit[]): Detachment {
  const enhancementsByName = new Map<string, ExportedSelection>();
  for (const { root } of units) {
    const { force } = addToForce(root.force.linker, root.entry, [detachment.entry]);
    const isUnseen = (slot: Slot): boolean => !enhancementsByName.has(slot.entry.name) && isEnhancement(slot);
    for (const bearer of getSubtree(cloneInstance(root, undefined, force)).filter(
      ({ entry, parent }) => !parent || entry.type === 'model',
    ))
      for (const slot of getEntrySlots(bearer, undefined, isUnseen))
        enhancementsByName.set(slot.entry.name, exportSelection(selectDefaults(createInstance(bearer, slot, 1))));
  }
  return { name: detachment.entry.name, selection: exportSelection(detachment), enhancements: [...enhancementsByName.values()] };
}

export function resolveFaction(linker: Linker): Faction {
  const detachments = findDetachments(linker);
  const units = findUnits(linker, detachments);
  const leaders = findLeaders(units);
  const datasheets = units.map(({ root, selection, availability }, index): Datasheet => ({
    name: selection.name,
    availability,
    sizes: exportSizes(root),
    leaders: leaders[index],
    passengers: selection.selections.filter(isPassenger).map(({ name }) => name),
    ...exportOptions(root, isWargear),
  }));
  return {
    catalogueName: linker.catalogue.name,
    revision: linker.catalogue.revision,
    army: exportArmy(linker),
    detachments: detachments.map(detachment => exportDetachment(detachment, units)),
    datasheets,
  };
}
