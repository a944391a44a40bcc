// Matches the lines of one unit against its datasheet, and groups the wargear under the models that carry it.
import type { ExportedSelection } from '../../catalogue/export.js';
import type { DatasheetOption } from '../../catalogue/faction.js';
import { normalizeName } from '../../catalogue/names.js';
import { describeUnmatched, getNameKey } from './names.js';
import { listModels, listWeaponProfiles, type DatasheetIndex } from './options.js';
import type { ListEntry, ListUnit } from './parse.js';

export interface WargearItem {
  readonly option: DatasheetOption;
  /** The total in its group. */
  readonly count: number;
}

export interface ModelGroup {
  count: number;
  /** The kinds of model that the group may consist of, most likely first. */
  readonly variants: readonly ExportedSelection[];
  readonly items: WargearItem[];
  /** True if the list gives wargear for the group, whether or not it matches. */
  hasWargear?: boolean;
}

export interface MatchedUnit {
  readonly groups: ModelGroup[];
  readonly unitItems: WargearItem[];
  readonly enhancements: ExportedSelection[];
  readonly keywords: string[];
  /** Descriptions of the lines that could not be applied. */
  readonly problems: string[];
}

/** Bounds the search for the end of a name of wargear. */
const maxNameLength = 100;
const costPattern = / ?[([]\+? ?\d+ ?(?:pts?|points?)[)\]]/gi;
const enhancementLabelPattern = /^(?:enhancements?|e|verbesserungen|verbesserung|optimisations?) ?: ?/i;
const warlordPattern = /^(warlord|kriegsherr|seigneur de guerre)$/i;

function splitCount(text: string): { count?: number; name: string } {
  const [, prefix, name, suffix] = /^(?:(\d{1,4}) ?[x×]? )?(.*?)(?: [x×](\d{1,4}))?$/.exec(text)!;
  return { count: (prefix ?? suffix) ? Number(prefix ?? suffix) : undefined, name };
}

/** Splits at the commas outside parentheses. */
function splitItems(text: string): string[] {
  return text.split(/, ?(?![^()]*\))/).filter(Boolean);
}

export class EntryMatcher {
  private readonly result: MatchedUnit = { groups: [], unitItems: [], enhancements: [], keywords: [], problems: [] };
  /** The group of the latest model line. */
  private modelGroup?: ModelGroup;
  /** The group that receives wargear: `modelGroup`, or the part of it that a `3 with …` line describes. */
  private currentGroup?: ModelGroup;
  private line = 0;

  constructor(
    private readonly unit: ListUnit,
    private readonly index: DatasheetIndex,
    private readonly enhancementsByKey: ReadonlyMap<string, ExportedSelection>,
  ) {}

  matchEntries(): MatchedUnit {
    const { unit, index } = this;
    const entries = unit.entries.map(entry => ({ ...entry, text: entry.text.replace(costPattern, '') }));
    const modelLines = entries.map((entry, entryIndex) => this.matchModelLine(entry, entries[entryIndex + 1]));
    if (index.isRootModel) this.startGroup(1, [index.root]);
    else if (!modelLines.some(Boolean)) this.addImplicitGroups();
    // Wargear above the first model line is matched last, when its possible bearers are known.
    const firstModelIndex = this.result.groups.length > 0 ? 0 : modelLines.findIndex(Boolean);
    entries.forEach((entry, entryIndex) => {
      if (entryIndex < firstModelIndex) return;
      this.line = entry.line;
      const modelLine = modelLines[entryIndex];
      if (!modelLine) return this.addWargearLine(entry.text);
      if (modelLine.isUnmatched)
        this.reportUnmatched(
          modelLine.name,
          index.models.map(({ name }) => name),
        );
      this.startGroup(modelLine.count, modelLine.variants);
      if (modelLine.wargear) this.addWargearLine(modelLine.wargear, modelLine.count);
    });
    this.modelGroup = this.currentGroup = undefined;
    for (const { line, text } of entries.slice(0, firstModelIndex)) {
      this.line = line;
      this.addWargearLine(text);
    }
    return { ...this.result, groups: this.result.groups.filter(({ count }) => count > 0) };
  }

  private matchModelLine(
    { text, column }: ListEntry,
    next: ListEntry | undefined,
  ):
    { name: string; count: number; variants: readonly ExportedSelection[]; wargear?: string; isUnmatched?: boolean } | undefined {
    const { index } = this;
    const [head, wargear] = text.split(/: ?(.*)/);
    const { count, name } = splitCount(head);
    const isWargear = index.findWargear(name, []).length > 0;
    if (index.models.length === 0 || /^with /i.test(name)) return undefined;
    const line = { name, count: count ?? 1, wargear };
    const hasChildren = wargear !== undefined || (next !== undefined && next.column > column && /^\d/.test(next.text));
    const variants = index.findModels(name);
    if (variants.length > 0 && (!isWargear || hasChildren || !this.isWargearOfNamesake(name))) return { ...line, variants };
    if (count === undefined || isWargear) return undefined;
    const [, bearerName, inlineWargear] = /^(.+?) with (.+)$/.exec(name) ?? [];
    if (bearerName && !wargear && !hasChildren && index.findModels(bearerName).length > 0)
      return { ...line, variants: index.findModels(bearerName), wargear: inlineWargear };
    if (splitItems(head).length > 1) return undefined;
    if (index.datasheet.passengers.some(passenger => getNameKey(passenger) === getNameKey(name)))
      return { ...line, count: 0, variants: [] };
    const similarModels = index.findSimilarModels(name, hasChildren);
    if (similarModels.length === 0 && (!hasChildren || index.isRootModel)) return undefined;
    const candidates = similarModels.length > 0 ? similarModels : index.models;
    return { ...line, variants: candidates, isUnmatched: !index.haveSameProfile(candidates) };
  }

  /** Whether `name`, which is both a model and wargear, has already occurred as the model. */
  private isWargearOfNamesake(name: string): boolean {
    return this.unit.entries.filter(({ text }) => getNameKey(splitCount(text).name) === getNameKey(name)).length > 1;
  }

  /** For a unit that lists no models: those of the size with its model count or its cost. */
  private addImplicitGroups(): void {
    const { modelCount, points, line } = this.unit;
    const { sizes } = this.index.datasheet;
    // The app lists no model line for a unit of one model, whose cost may since have changed.
    const isSingle = sizes[0].modelCount === 1 && points < 1.5 * sizes[0].points;
    const matchingSize = sizes.find(size => (modelCount ? size.modelCount >= modelCount : isSingle || size.points === points));
    const size = matchingSize ?? sizes[0];
    if (!matchingSize && !modelCount && sizes.length > 1)
      this.result.problems.push(`line ${line}: the number of models is not stated (taken as ${size.modelCount})`);
    const [largest, ...others] = listModels(size.selection).sort((a, b) => b.number - a.number);
    const hasLoadouts = this.unit.entries.some(({ text }) => /(^|, )\d+ with /.test(text));
    const totalCount = modelCount ?? size.modelCount;
    if (!largest || hasLoadouts) return this.startGroup(totalCount, this.index.models);
    this.startGroup(totalCount - others.reduce((sum, { number }) => sum + number, 0), [largest]);
    for (const model of others) this.startGroup(model.number, [model]);
    if (others.length > 0) this.modelGroup = this.currentGroup = undefined;
  }

  private startGroup(count: number, variants: readonly ExportedSelection[]): void {
    this.result.groups.push((this.modelGroup = this.currentGroup = { count, variants, items: [] }));
  }

  /** `copyCount` multiplies each item, for a line that describes one of several identical models. */
  private addWargearLine(text: string, copyCount = 1): void {
    if (enhancementLabelPattern.test(text)) return this.addEnhancements(text.replace(enhancementLabelPattern, ''));
    const [, label, value = text] = /^([^:,]+): ?(.*)/.exec(text) ?? [];
    if (/keywords?$|^mark of chaos$/i.test(label)) return void this.result.keywords.push(...splitItems(value));
    for (const part of value.split(/, (?=\d+ with )/)) {
      const [, count, items] = /^(\d{1,4}) with (.+)/.exec(part) ?? [];
      if (items) this.splitGroup(Number(count));
      this.addItems(splitItems(items ?? part), items ? Number(count) : copyCount);
    }
  }

  /** Moves `count` models of the latest model line to a group of their own. */
  private splitGroup(count: number): void {
    const { modelGroup } = this;
    if (!modelGroup) return;
    if (count > modelGroup.count) this.result.problems.push(`line ${this.line}: more loadouts than models`);
    modelGroup.count -= count;
    this.result.groups.push((this.currentGroup = { count, variants: modelGroup.variants, items: [] }));
  }

  private addEnhancements(text: string): void {
    const names = this.findEnhancement(text) ? [text] : splitItems(text);
    for (const name of names) {
      const enhancement = this.findEnhancement(name);
      if (enhancement) this.result.enhancements.push(enhancement);
      else
        this.reportUnmatched(
          name,
          [...this.enhancementsByKey.values()].map(({ name }) => name),
        );
    }
  }

  private findEnhancement(name: string): ExportedSelection | undefined {
    return this.enhancementsByKey.get(getEnhancementKey(name));
  }

  /** A name may itself contain commas, so the longest run of `pieces` that matches is taken. */
  private addItems(pieces: readonly string[], copyCount: number): void {
    const areTotals = copyCount > 1 && pieces.length > 1 && pieces.every(piece => splitCount(piece).count === copyCount);
    for (let start = 0; start < pieces.length; start++) {
      const length = [3, 2, 1].find(
        size =>
          start + size <= pieces.length && this.addItem(pieces.slice(start, start + size).join(', '), areTotals ? 1 : copyCount),
      );
      if (length) start += length - 1;
      else this.addCompoundItem(pieces[start], copyCount);
    }
  }

  /** Matches `Gun Drone (Twin pulse carbine)` and `Bolt pistol and Chainsword` part by part. */
  private addCompoundItem(text: string, copyCount: number): void {
    const [, outer, inner] = /^([^()]+) \((.+)\)$/.exec(text) ?? [];
    if (outer && this.addItem(outer, copyCount))
      return this.addItems(splitItems(inner), copyCount * (splitCount(outer).count ?? 1));
    const { count = 1, name } = splitCount(text);
    for (const { 0: conjunction, index } of name.slice(0, maxNameLength).matchAll(/ (?:and|&) /g)) {
      const [first, second] = [name.slice(0, index), name.slice(index + conjunction.length)];
      if (this.addItem(first, count * copyCount)) return this.addItems([second], count * copyCount);
    }
    if (this.currentGroup) this.currentGroup.hasWargear = true;
    this.reportUnmatched(name, this.index.listNames());
  }

  /** Returns false if `text` matches nothing. */
  private addItem(text: string, copyCount: number): boolean {
    if (warlordPattern.test(text)) return true;
    // A number may be part of the name, as in `2 Storm Bolters`.
    for (const { count = 1, name } of [{ name: text }, splitCount(text)]) {
      const [option] = this.index.findWargear(name, this.currentGroup?.variants ?? []);
      if (!option) continue;
      this.addWargear(option, count * copyCount, name);
      return true;
    }
    const { name } = splitCount(text);
    const enhancement = this.findEnhancement(name);
    if (enhancement) this.result.enhancements.push(enhancement);
    return enhancement !== undefined || this.index.isInert(name);
  }

  private addWargear(option: DatasheetOption, count: number, listedName: string): void {
    const isWeapon = listWeaponProfiles(option.selection).length > 0;
    const isBearer = ({ variants }: ModelGroup): boolean => variants.some(({ name }) => option.path.includes(name));
    const isUnitItem = !this.index.isRootModel && this.index.isUnitLevel(option) && !isWeapon;
    const group = isUnitItem ? undefined : (this.currentGroup ?? this.result.groups.find(isBearer));
    // The data may have one profile for a pair of weapons: `2x Storm bolter` is then one `Storm bolters`.
    const { name, number } = option.selection;
    const isPair = isWeapon && number === 1 && normalizeName(name) === `${normalizeName(listedName)}s`;
    (group?.items ?? this.result.unitItems).push({ option, count: isPair ? Math.min(count, group?.count ?? 1) : count });
    if (group) group.hasWargear = true;
  }

  private reportUnmatched(name: string, candidates: readonly string[]): void {
    this.result.problems.push(describeUnmatched(this.line, name, candidates));
  }
}

/** Ignores a suffix such as `(Aura)` or `(Upgrade)`, which only some sources have. */
export function getEnhancementKey(name: string): string {
  return getNameKey(name.split(' (')[0]);
}
