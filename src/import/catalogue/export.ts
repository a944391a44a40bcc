// Exports an instance tree in the JSON form of a New Recruit roster, with all modifiers applied.
import { importLimits } from '../limits.js';
import { checkImportLimit } from '../io/text.js';
import { getActiveModifiers, type ActiveModifier } from './conditions.js';
import { consumeStep, getLineage, getTotalCount, type Instance } from './instance.js';
import type { LinkedNode } from './linker.js';
import { collectRemoteModifiers, isHidden, modifyNumber, modifyText, type RemoteModifier } from './modifiers.js';

export interface ExportedProfile {
  readonly name: string;
  readonly typeName: string;
  readonly characteristics: readonly { readonly name: string; readonly $text: string }[];
}

export interface ExportedRule {
  readonly name: string;
  /** Empty for the core rules of the game system, which are recognised by name. */
  readonly description: string;
}

export interface ExportedSelection {
  readonly name: string;
  readonly type: string;
  /** The total in the unit, as are the `costs`. */
  readonly number: number;
  /** The names of the enclosing groups, joined by `::`. */
  readonly group: string;
  readonly profiles: readonly ExportedProfile[];
  readonly rules: readonly ExportedRule[];
  readonly categories: readonly { readonly name: string; readonly primary: boolean }[];
  readonly costs: readonly { readonly name: string; readonly value: number }[];
  readonly selections: readonly ExportedSelection[];
}

function filterByField(modifiers: readonly ActiveModifier[], field: string): ActiveModifier[] {
  return modifiers.filter(modifier => modifier.field === field);
}

function getOwnModifiers(node: LinkedNode, self: Instance): ActiveModifier[] {
  return getActiveModifiers(node, self, ({ affects }) => !affects);
}

/** The visible profiles and rules among `infos`, through any depth of info groups. */
function flattenInfos(infos: readonly LinkedNode[], self: Instance, depth = 0): LinkedNode[] {
  checkImportLimit(depth, importLimits.nesting, 'levels of nested info groups in a catalogue');
  consumeStep(self.force);
  return infos
    .filter(info => !isHidden(info, self))
    .flatMap(info =>
      info.kind === 'infoGroup' ? flattenInfos(self.force.linker.getContents(info).infos, self, depth + 1) : info,
    );
}

function exportProfile(profile: LinkedNode, self: Instance, remote: readonly RemoteModifier[]): ExportedProfile {
  const { name, typeName, characteristics } = profile;
  const modifiers = [
    ...getOwnModifiers(profile, self),
    ...remote.filter(({ profileType }) => profileType === typeName || profileType === ''),
  ];
  return {
    name: modifyText(name, filterByField(modifiers, 'name')),
    typeName,
    characteristics: characteristics.map(({ name, typeId, $text }) => ({
      name,
      $text: modifyText($text, filterByField(modifiers, typeId)),
    })),
  };
}

function exportRule(rule: LinkedNode, self: Instance): ExportedRule {
  const modifiers = getOwnModifiers(rule, self);
  const isCoreRule = self.force.linker.gameSystem.definitions.has(rule.id);
  return {
    name: modifyText(rule.name, filterByField(modifiers, 'name')),
    description: isCoreRule ? '' : modifyText(rule.description, filterByField(modifiers, 'description')),
  };
}

/** The visible profiles and rules of `owner`, which is a catalogue or an entry. */
export function exportInfos(
  infos: readonly LinkedNode[],
  self: Instance,
  remote: readonly RemoteModifier[] = [],
): Pick<ExportedSelection, 'profiles' | 'rules'> {
  const visible = flattenInfos(infos, self);
  return {
    profiles: visible.filter(({ kind }) => kind === 'profile').map(profile => exportProfile(profile, self, remote)),
    rules: visible.filter(({ kind }) => kind === 'rule').map(rule => exportRule(rule, self)),
  };
}

function exportCategories(self: Instance, modifiers: readonly ActiveModifier[]): ExportedSelection['categories'] {
  const { linker } = self.force;
  const { categories } = linker.getContents(self.entry);
  const namesById = new Map(categories.map(({ ids, name }) => [ids.at(-1)!, name]));
  let primaryId = categories.find(({ primary }) => primary)?.ids.at(-1);
  for (const { type, value: id } of filterByField(modifiers, 'category')) {
    if (type === 'remove') namesById.delete(id);
    else if (type !== 'unset-primary') namesById.set(id, linker.findNode(id)?.name ?? '');
    if (type === 'set-primary') primaryId = id;
  }
  return [...namesById].filter(([, name]) => name).map(([id, name]) => ({ name, primary: id === primaryId }));
}

/** Exports `instance` and its descendants, in the context of the whole unit. */
export function exportSelection(instance: Instance): ExportedSelection {
  const remoteModifiers = collectRemoteModifiers(getLineage(instance).at(-1)!);
  const visit = (self: Instance): ExportedSelection => {
    const { entry, groups, children, force } = self;
    const remote = remoteModifiers.get(self) ?? [];
    const modifiers = [...getOwnModifiers(entry, self), ...remote.filter(({ profileType }) => profileType === undefined)];
    const addedInfos = filterByField(modifiers, 'add-info').flatMap(({ value }) => force.linker.findNode(value) ?? []);
    const number = getTotalCount(self);
    const costs = entry.costs.map(({ name, typeId, value }) => ({
      name,
      value: number * modifyNumber(value, filterByField(modifiers, typeId)),
    }));
    // A group's own profiles and rules belong to the selection that holds the group.
    const owners = [entry, ...new Set(children.flatMap(child => child.groups))];
    return {
      name: modifyText(entry.name, filterByField(modifiers, 'name')),
      type: entry.type,
      number,
      group: groups.map(({ name }) => name).join('::'),
      ...exportInfos([...owners.flatMap(owner => force.linker.getContents(owner).infos), ...addedInfos], self, remote),
      categories: exportCategories(self, modifiers),
      costs: costs.filter(({ value }) => value !== 0),
      selections: children.map(visit),
    };
  };
  return visit(instance);
}

/** `selection` and its descendants, in pre-order. */
export function flattenExported(selection: ExportedSelection): ExportedSelection[] {
  return [selection, ...selection.selections.flatMap(flattenExported)];
}
