// Schemas for the combat-related fields of the BattleScribe roster format.
import * as z from 'zod/mini';
import type { DatasheetCells } from '../datasheet.js';
import { createNumberSchema, lineSchema, createListSchema, textSchema, createIntegerSchema } from '../../io/json.js';

export interface Profile {
  readonly name: string;
  readonly typeName: string;
  readonly cells: DatasheetCells;
  /** The characteristics as written, one after another: the description of an ability. */
  readonly text: string;
}

export interface Rule {
  readonly name: string;
  readonly text: string;
}

/** A unit, model, wargear item or configuration option. */
export interface Selection {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  /** The total count across all models that have the selection. */
  readonly number: number;
  readonly profiles: readonly Profile[];
  readonly rules: readonly Rule[];
  /** It comes from a catalogue, so its profiles include the catalogue's modifiers. */
  readonly hasEvaluatedModifiers: boolean;
  /** It was added after the modifiers were evaluated, so no profile includes its effects. */
  readonly isUnapplied?: boolean;
  readonly categories: readonly string[];
  readonly costs: readonly { readonly name: string; readonly value: number }[];
  /** Links from a leader to its bodyguard unit. */
  readonly associations: readonly { readonly to: string }[];
  readonly selections: readonly Selection[];
}

export interface Force {
  readonly rules: readonly Rule[];
  readonly selections: readonly Selection[];
  readonly forces: readonly Force[];
}

const hidden = z.optional(z.union([z.boolean(), z.string()]));

function filterVisible<T extends { hidden?: boolean | string }>(items: T[]): T[] {
  return items.filter(item => String(item.hidden).toLowerCase() !== 'true');
}

function createNameListSchema(itemName: string): z.ZodMiniType<string[]> {
  return z.pipe(
    createListSchema(z.object({ name: lineSchema, hidden }), itemName),
    z.transform(items => filterVisible(items).map(({ name }) => name)),
  );
}

const characteristics = createListSchema(z.object({ name: lineSchema, $text: textSchema }), 'characteristic');

const profiles = z.pipe(
  createListSchema(z.object({ name: lineSchema, typeName: lineSchema, hidden, characteristics }), 'profile'),
  z.transform(items =>
    filterVisible(items).map(({ name, typeName, characteristics }): Profile => {
      const cells = characteristics.map(({ name, $text }) => [name.toLowerCase(), $text.replace(/\s+/g, ' ').trim()]);
      return {
        name,
        typeName,
        cells: Object.fromEntries(cells) as DatasheetCells,
        text: characteristics.map(({ $text }) => $text.trim()).join('\n'),
      };
    }),
  ),
);

/** Text in JSON, and an element in XML. */
const descriptionSchema = z.union([
  textSchema,
  z.pipe(
    z.object({ $text: textSchema }),
    z.transform(({ $text }) => $text),
  ),
]);

const rules = z.pipe(
  createListSchema(z.object({ name: lineSchema, description: descriptionSchema, hidden }), 'rule'),
  z.transform(items => filterVisible(items).map(({ name, description }): Rule => ({ name, text: description }))),
);

const selections: z.ZodMiniType<Selection[]> = z.pipe(
  createListSchema(
    z.lazy(() => selectionSchema),
    'selection',
  ),
  z.transform(items => items.filter(({ number }) => number > 0)),
);

export const selectionSchema: z.ZodMiniType<Selection> = z.pipe(
  z.object({
    id: textSchema,
    entryId: z.optional(z.unknown()),
    group: z.optional(z.unknown()),
    isUnapplied: z.optional(z.boolean()),
    name: lineSchema,
    type: lineSchema,
    number: z._default(createIntegerSchema(-1e9, 1e9), 1),
    profiles,
    rules,
    categories: createNameListSchema('category'),
    costs: createListSchema(z.object({ name: lineSchema, value: createNumberSchema(-1e9, 1e9) }), 'cost'),
    associations: createListSchema(z.object({ to: textSchema }), 'association'),
    selections,
  }),
  z.transform(({ entryId, group, ...selection }) => ({ ...selection, hasEvaluatedModifiers: (entryId ?? group) !== undefined })),
);

const forces: z.ZodMiniType<Force[]> = createListSchema(
  z.lazy(() => forceSchema),
  'force',
);

const forceSchema: z.ZodMiniType<Force> = z.object({ rules, selections, forces });

export const rosterSchema = z.object({ name: lineSchema, gameSystemName: lineSchema, forces });

/** Returns the selection and all its descendants, in pre-order. */
export function flattenSelection(root: Selection): Selection[] {
  return [root, ...root.selections.flatMap(flattenSelection)];
}

/** Classifies by stats rather than `typeName`, because some weapons have a custom profile type. */
export function isWeaponProfile({ cells }: Profile): boolean {
  return 's' in cells && 'd' in cells;
}

export function isModelProfile({ cells }: Profile): boolean {
  return 't' in cells && 'w' in cells;
}

export function isAbilityProfile(profile: Profile): boolean {
  return !isWeaponProfile(profile) && !isModelProfile(profile);
}

/** True for profiles listed for reference only, such as models that are created during the game. */
export function isReferenceOnly({ name }: Profile): boolean {
  return /\bref(\.|erence)? only\b/i.test(name);
}
