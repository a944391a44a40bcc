// Reads the abilities and rules of a unit's selections, and assigns each effect to its models.
import type { ClauseBinder } from '../../clause-binder.js';
import { readAbility, type AbilityContext, type AbilityPart, type AbilityReading, type Effect } from '../abilities/index.js';
import type { Ability } from '../army.js';
import { splitList, type ReportUnsupported } from '../datasheet.js';
import {
  RoundRobinAllocator,
  computeNameSimilarity,
  type Model,
  type SelectionAssignment,
  type UnitComposition,
} from './models.js';
import { isAbilityProfile, isWeaponProfile, type Rule } from './schema.js';

/** A rule or an ability profile that is read for a unit. */
export interface AbilityEntry extends Rule {
  /** It is one of several options that another rule selects from, such as an order or a blessing. */
  readonly isOption?: boolean;
}

/** What the army adds to the reading of one unit. */
export interface ArmyContext {
  /** Detachment rules, and army rules that no unit links. They are matched against the unit's keywords. */
  readonly rules?: readonly AbilityEntry[];
  /** The names of the datasheet's weapons that the unit does not carry. */
  readonly optionalWeaponNames?: readonly string[];
}

export interface UnitAbilities {
  readonly abilities: readonly Ability<Model>[];
  /** Bound clauses for the core rules of each model, which are written as part of its profile. */
  readonly coreClauses: ReadonlyMap<Model, ReadonlySet<string>>;
}

/** The holder of an entry. */
interface Holder {
  readonly source: AbilityContext['source'];
  readonly bearers: readonly Model[];
  readonly weaponName?: string;
  /** The name of the wargear that has the entry. */
  readonly wargearName?: string;
  readonly isUnapplied?: boolean;
}

const coreNamePattern = /^\W*(?:invulnerable save|feel no pain|deadly demise|stealth$)/i;
const coreClausePattern = /^(?:\d\+\+|FNP|deadly demise|stealth)/;

/** Profiles of a custom type, such as "Orders", are options of another rule. */
export function isOptionType(typeName: string): boolean {
  return !/^(?:|abilit(?:y|ies))$/i.test(typeName);
}

function findModelsByName(name: string, models: readonly Model[]): Model[] {
  const selections = [...new Set(models.map(({ selection }) => selection))];
  const scores = selections.map(selection => computeNameSimilarity(name, selection.name));
  const bestScore = Math.max(...scores);
  return bestScore > 0 ? models.filter(({ selection }) => scores[selections.indexOf(selection)] === bestScore) : [];
}

const isCharacterSelection = ({ selection }: Pick<Model, 'selection'>): boolean => selection.categories.includes('Character');

class AbilityCollector implements UnitAbilities {
  readonly abilities: Ability<Model>[] = [];
  readonly coreClauses: Map<Model, Set<string>>;
  private readonly context: Omit<AbilityContext, 'source'>;
  private readonly unit: SelectionAssignment;
  /** Catalogue entries repeat one text on many models and wargear items. */
  private readonly readings = new Map<string, AbilityReading>();

  constructor(
    private readonly composition: UnitComposition,
    private readonly clauseBinder: ClauseBinder,
    private readonly reportUnsupported: ReportUnsupported,
    private readonly isAttached: boolean,
    optionalWeaponNames: readonly string[],
  ) {
    const { models, assignments } = composition;
    [this.unit] = assignments;
    this.coreClauses = new Map(models.map(model => [model, new Set()]));
    const weaponProfiles = assignments.flatMap(({ selection }) => selection.profiles.filter(isWeaponProfile));
    this.context = {
      unitName: this.unit.selection.name.replace(/ \[.*\]$/, ''),
      keywords: this.unit.selection.categories.map(name => name.replace(/^faction: ?/i, '')),
      modelNames: [
        ...new Set(models.flatMap(({ selection, modelProfile }) => [selection.name, modelProfile?.name ?? []].flat())),
      ],
      weaponNames: [...new Set([...weaponProfiles.map(({ name }) => name), ...optionalWeaponNames])],
    };
  }

  addSelections(): void {
    const allocator = new RoundRobinAllocator();
    for (const assignment of this.composition.assignments) {
      const { selection, isWargear, models } = assignment;
      const profiles = selection.profiles.filter(isAbilityProfile);
      const holder: Holder = {
        source: isWargear ? 'wargear' : 'unit',
        bearers: isWargear && profiles.length > 0 ? allocator.allocate(selection.number, models).map(([model]) => model) : models,
        weaponName: selection.profiles.find(isWeaponProfile)?.name,
        isUnapplied: selection.isUnapplied,
        wargearName: isWargear ? selection.name : undefined,
      };
      for (const { name, text, typeName } of profiles) {
        if (/^core( abilities)?:?$/i.test(name))
          for (const rule of splitList(text)) this.addEntry({ name: rule, text: '' }, holder);
        else this.addEntry({ name: name.replace(/^core: ?/i, ''), text, isOption: isOptionType(typeName) }, holder);
      }
      for (const rule of selection.rules)
        if (!this.isReference(rule, assignment)) this.addEntry(rule, { ...holder, source: 'army' });
    }
  }

  addArmyRule(rule: AbilityEntry): void {
    if (!this.isGlossaryEntry(rule.name) && !coreNamePattern.test(rule.name) && !/^fights first$/i.test(rule.name))
      this.addEntry(rule, { source: 'detachment', bearers: this.composition.models });
  }

  /** A weapon keyword, or a core rule without its value. */
  private isGlossaryEntry(name: string): boolean {
    const hasValue = /\d/.test(name);
    const rule = [name, `${name} 2`, `${name} fly 2+`].map(text => this.clauseBinder.parseClause(text)).find(Boolean)?.rule;
    if (/^(?:leader|support|firing deck\b.*)$/i.test(name)) return true;
    if (/^(?:stealth|fights first)$/i.test(name)) return false;
    return /^(?:feel no pain|deadly demise|damaged)\b/i.test(name) ? !hasValue : rule?.side === 'attacker';
  }

  /** Rosters attach every rule that a weapon or an ability mentions, as reference text that does not apply to the unit. */
  private isReference({ name }: Rule, { selection, isWargear }: SelectionAssignment): boolean {
    if (this.isGlossaryEntry(name)) return true;
    if (isWargear && (coreNamePattern.test(name) || selection.profiles.some(isWeaponProfile))) return true;
    const isGrantedByAbility = selection.profiles.some(({ text }) => text.toLowerCase().includes(name.toLowerCase()));
    return /^(?:stealth|fights first)$/i.test(name) && (isWargear || isGrantedByAbility);
  }

  private addEntry(entry: AbilityEntry, holder: Holder): void {
    // "Deadly Demise D3 (Overseer model only)".
    const [, writtenName, modelName] = /^(.*?)(?: \((.+?)(?: models?)? only\))?$/.exec(entry.name)!;
    const bearers = modelName ? findModelsByName(modelName, holder.bearers) : holder.bearers;
    if (bearers.length === 0) return modelName ? this.addUnsupported(entry.name) : undefined;
    const { t, w, sv, insv = '' } = bearers[0].modelProfile?.cells ?? {};
    // The footnote of an `InSv` such as `4+*` may give the kind of attack without the value.
    const isFootnote = /^\W*invulnerable save\W*$/i.test(writtenName) && /^against /i.test(entry.text);
    const name = isFootnote ? `Invulnerable Save ${insv.slice(0, 2)}` : writtenName;
    const stats = Object.entries({ T: t, W: w, Sv: sv }).map(([key, cell]) => [key, parseInt(cell ?? '')] as const);
    const profile = Object.fromEntries(stats.filter(([, value]) => !Number.isNaN(value)));
    const { source, weaponName } = holder;
    const key = JSON.stringify([name, entry.text, source, weaponName, profile]);
    const reading =
      this.readings.get(key) ?? readAbility({ name, text: entry.text }, { ...this.context, source, weaponName, profile });
    this.readings.set(key, reading);

    // The roster's edition may lack a clause, such as Cleave.
    const parts = reading.parts.filter(({ effects }) => effects.every(({ clause }) => this.clauseBinder.parseClause(clause)));
    for (const part of parts)
      this.addPart({ ...part, isOptional: part.isOptional || entry.isOption === true }, name, { ...holder, bearers });
    if (reading.unsupported.length > 0 || parts.length < reading.parts.length)
      this.addUnsupported(parts.length > 0 ? `part of ${name}` : name);
    // Without text there is no telling whether the rule changes dice.
    else if (reading.parts.length === 0 && entry.text === '' && source === 'detachment') this.reportUnsupported(name);
  }

  private addUnsupported(name: string, isForLedUnit = false): void {
    if (!isForLedUnit) this.reportUnsupported(name);
    this.abilities.push({
      name,
      status: 'unsupported',
      scope: 'model',
      effects: [],
      bearers: this.composition.models,
      isForLedUnit,
    });
  }

  private addPart(part: AbilityPart, abilityName: string, holder: Holder): void {
    const bearers = this.findBearers(part, abilityName, holder);
    if (coreNamePattern.test(abilityName) && this.addCoreClauses(part, bearers)) {
      // By the core rules a datasheet's own save is not shared, but this wording would extend it to an attached unit.
      if (part.scope.kind === 'unit' && this.isAttached) this.addUnsupported(`${abilityName} for the attached models`, true);
      return;
    }
    const { kind: scope, weapons } = part.scope;
    const addAbility = (name: string, isOptional: boolean, effects: readonly Effect[]): void => {
      if (effects.length > 0)
        this.abilities.push({ name, status: isOptional ? 'optional' : 'automatic', scope, weapons, effects, bearers });
    };
    // A list builder evaluates the catalogue's modifiers, a leader's included, before it exports a profile, and does not say which.
    // A weapon keyword or an invulnerable save is harmless when given twice; a modifier is not.
    const mayBeInProfile = this.unit.selection.hasEvaluatedModifiers && !holder.isUnapplied && !part.isOptional;
    const assumed = part.effects.filter(({ profileChange }) => mayBeInProfile && profileChange?.kind === 'modifier');
    addAbility(
      part.name,
      part.isOptional,
      part.effects.filter(effect => !assumed.includes(effect)),
    );
    // List builders append the name of wargear to a profile that it has changed.
    const isConfirmed = holder.bearers.every(
      ({ modelProfile }) => holder.wargearName && modelProfile?.name.includes(holder.wargearName),
    );
    if (!isConfirmed) addAbility(`${part.name} (if not in the profile)`, true, assumed);
  }

  /** Returns whether every effect of `part` is a core rule, and so was added to the profiles of `bearers`. */
  private addCoreClauses({ isOptional, effects }: AbilityPart, bearers: readonly Model[]): boolean {
    const clauses = effects.map(({ clause, conditions }) =>
      coreClausePattern.test(clause) ? this.clauseBinder.parseClause([clause, ...conditions].join(' '))?.text : undefined,
    );
    if (isOptional || clauses.includes(undefined)) return false;
    for (const model of bearers) for (const clause of clauses) this.coreClauses.get(model)!.add(clause!);
    return true;
  }

  private findBearers(
    { scope: { kind, modelNames, excludedModelNames } }: AbilityPart,
    abilityName: string,
    holder: Holder,
  ): readonly Model[] {
    const { models } = this.composition;
    const isNamed = ({ selection, modelProfile }: Model, names: readonly string[]): boolean =>
      names.some(name => name === selection.name || name === modelProfile?.name);
    if (modelNames) return models.filter(model => isNamed(model, modelNames));
    if (excludedModelNames) return models.filter(model => !isNamed(model, excludedModelNames));
    if (kind === 'unit') return models;
    const ownCharacters = models.filter(isCharacterSelection);
    const characters = ownCharacters.length === 0 && isCharacterSelection(this.unit) ? models : ownCharacters;
    if (kind === 'character') return characters;
    if (kind === 'bodyguard') return models.filter(model => !characters.includes(model));
    // "This model", on a datasheet of several profiles, is the one that the ability's name mentions, or else its character.
    const profileNames = new Set(holder.bearers.map(({ modelProfile }) => modelProfile?.name));
    if (holder.source !== 'unit' || profileNames.size === 1) return holder.bearers;
    const named = findModelsByName(/[(:[](.*)/.exec(abilityName)?.[1] ?? '', holder.bearers);
    return [named, holder.bearers.filter(isCharacterSelection)].find(candidates => candidates.length > 0) ?? holder.bearers;
  }
}

/** Joins the copies of one ability that several selections hold, and numbers different abilities that share a name. */
function mergeAbilities(abilities: readonly Ability<Model>[]): Ability<Model>[] {
  const merged = new Map<string, Ability<Model>>();
  const nameCounts = new Map<string, number>();
  for (const ability of abilities) {
    const key = JSON.stringify({ ...ability, bearers: [] });
    const existing = merged.get(key);
    if (existing) merged.set(key, { ...existing, bearers: [...new Set([...existing.bearers, ...ability.bearers])] });
    else {
      const count = nameCounts.set(ability.name, (nameCounts.get(ability.name) ?? 0) + 1).get(ability.name)!;
      merged.set(key, count > 1 ? { ...ability, name: `${ability.name} ${count}` } : ability);
    }
  }
  return [...merged.values()];
}

/** `isAttached` says that the roster attaches this unit to another. */
export function collectAbilities(
  composition: UnitComposition,
  clauseBinder: ClauseBinder,
  reportUnsupported: ReportUnsupported,
  isAttached: boolean,
  { rules = [], optionalWeaponNames = [] }: ArmyContext,
): UnitAbilities {
  const collector = new AbilityCollector(composition, clauseBinder, reportUnsupported, isAttached, optionalWeaponNames);
  collector.addSelections();
  for (const rule of rules) collector.addArmyRule(rule);
  return { abilities: mergeAbilities(collector.abilities), coreClauses: collector.coreClauses };
}
