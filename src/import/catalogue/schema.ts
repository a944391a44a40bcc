// The subset of BattleScribe's catalogue format that determines a selection's profiles, rules, keywords and costs.
import * as z from 'zod/mini';
import { createNumberSchema, lineSchema, createListSchema, textSchema } from '../io/json.js';

/** Counts `field` over the selections in `scope` that match `childId`. Conditions, repeats and constraints share this form. */
export interface Query {
  readonly id: string;
  readonly type: string;
  readonly field: string;
  readonly scope: string;
  readonly childId: string;
  readonly value: number;
  readonly includeChildSelections: boolean;
  /** In an association, the query is about the leader and not about its bodyguard. */
  readonly queryFromSelf: boolean;
  readonly repeats: number;
  readonly roundUp: boolean;
}

export interface Conditional {
  readonly conditions: readonly Query[];
  readonly conditionGroups: readonly ConditionGroup[];
}

export interface ConditionGroup extends Conditional {
  readonly type: string;
  /** For the type `count`: how many members must hold. */
  readonly min?: number;
  readonly max?: number;
  /** Queries over a unit's siblings in its force, such as the surcharge for a third copy. */
  readonly localConditionGroups: readonly unknown[];
}

export interface Modifier extends Conditional {
  readonly type: string;
  /** `name`, `hidden`, `category`, or the id of a characteristic type, cost type or constraint. */
  readonly field: string;
  readonly value: string;
  readonly arg: string;
  readonly join?: string;
  readonly skipIfPresent: string;
  /** A path from `scope` to the targets, such as `self.entries.recursive.profiles.Unit`. Empty for the modifier's owner. */
  readonly affects: string;
  readonly scope: string;
  readonly repeats: readonly Query[];
}

export interface Modifiable {
  readonly modifiers: readonly Modifier[];
  readonly modifierGroups: readonly ModifierGroup[];
}

export interface ModifierGroup extends Conditional, Modifiable {
  readonly repeats: readonly Query[];
}

export interface Association extends Conditional {
  readonly action: string;
}

export interface Characteristic {
  readonly name: string;
  readonly typeId: string;
  readonly $text: string;
}

/** A catalogue, selection entry, group, profile, rule, category or a link to one. A list that does not apply is empty. */
export interface CatalogueNode extends Modifiable {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly typeName: string;
  readonly targetId: string;
  readonly description: string;
  readonly defaultSelectionEntryId: string;
  readonly defaultAmount: string;
  readonly hidden: boolean;
  readonly primary: boolean;
  readonly importRootEntries: boolean;
  readonly characteristics: readonly Characteristic[];
  readonly costs: readonly { readonly name: string; readonly typeId: string; readonly value: number }[];
  readonly constraints: readonly Query[];
  readonly associations: readonly Association[];
  readonly associationLinks: readonly CatalogueNode[];
  readonly categoryLinks: readonly CatalogueNode[];
  readonly profiles: readonly CatalogueNode[];
  readonly rules: readonly CatalogueNode[];
  readonly infoGroups: readonly CatalogueNode[];
  readonly infoLinks: readonly CatalogueNode[];
  readonly selectionEntries: readonly CatalogueNode[];
  readonly selectionEntryGroups: readonly CatalogueNode[];
  readonly entryLinks: readonly CatalogueNode[];
}

const flagSchema = z.pipe(
  z.nullish(z.union([z.boolean(), z.string()])),
  z.transform(value => String(value).toLowerCase() === 'true'),
);
const amountSchema = createNumberSchema(-1e9, 1e9);

const query: z.ZodMiniType<Query> = z.object({
  id: textSchema,
  type: textSchema,
  field: textSchema,
  scope: textSchema,
  childId: textSchema,
  value: z._default(amountSchema, 0),
  includeChildSelections: flagSchema,
  queryFromSelf: flagSchema,
  repeats: z._default(amountSchema, 1),
  roundUp: flagSchema,
});

const conditionalShape = {
  conditions: createListSchema(query, 'condition'),
  conditionGroups: createListSchema(
    z.lazy(() => conditionGroup),
    'condition group',
  ),
};

const conditionGroup: z.ZodMiniType<ConditionGroup> = z.object({
  ...conditionalShape,
  type: textSchema,
  min: z.optional(amountSchema),
  max: z.optional(amountSchema),
  localConditionGroups: createListSchema(z.unknown(), 'condition group'),
});

const modifier: z.ZodMiniType<Modifier> = z.object({
  ...conditionalShape,
  type: textSchema,
  field: textSchema,
  value: z.union([z.pipe(z.boolean(), z.transform(String)), textSchema]),
  arg: textSchema,
  join: z.optional(z.string()),
  skipIfPresent: textSchema,
  affects: textSchema,
  scope: textSchema,
  repeats: createListSchema(query, 'repeat'),
});

const modifiableShape = {
  modifiers: createListSchema(modifier, 'modifier'),
  modifierGroups: createListSchema(
    z.lazy(() => modifierGroup),
    'modifier group',
  ),
};

const modifierGroup: z.ZodMiniType<ModifierGroup> = z.object({
  ...conditionalShape,
  ...modifiableShape,
  repeats: createListSchema(query, 'repeat'),
});

const associationShape = { ...conditionalShape, action: textSchema };

const nodeListSchema = createListSchema(
  z.lazy(() => node),
  'catalogue entry',
);

const nodeShape = {
  ...modifiableShape,
  id: textSchema,
  name: lineSchema,
  type: textSchema,
  typeName: lineSchema,
  targetId: textSchema,
  description: z.union([
    textSchema,
    z.pipe(
      z.object({ $text: textSchema }),
      z.transform(({ $text }) => $text),
    ),
  ]),
  defaultSelectionEntryId: textSchema,
  defaultAmount: textSchema,
  hidden: flagSchema,
  primary: flagSchema,
  importRootEntries: flagSchema,
  characteristics: createListSchema(z.object({ name: lineSchema, typeId: textSchema, $text: textSchema }), 'characteristic'),
  costs: createListSchema(z.object({ name: lineSchema, typeId: textSchema, value: amountSchema }), 'cost'),
  constraints: createListSchema(query, 'constraint'),
  associations: createListSchema(z.object(associationShape), 'association'),
  associationLinks: nodeListSchema,
  categoryLinks: nodeListSchema,
  profiles: nodeListSchema,
  rules: nodeListSchema,
  infoGroups: nodeListSchema,
  infoLinks: nodeListSchema,
  selectionEntries: nodeListSchema,
  selectionEntryGroups: nodeListSchema,
  entryLinks: nodeListSchema,
};

const node: z.ZodMiniType<CatalogueNode> = z.object(nodeShape);

/** The root of a catalogue or game system file. */
export const catalogueSchema = z.object({
  ...nodeShape,
  revision: lineSchema,
  gameSystemId: textSchema,
  library: flagSchema,
  catalogueLinks: nodeListSchema,
  categoryEntries: nodeListSchema,
  forceEntries: nodeListSchema,
  sharedSelectionEntries: nodeListSchema,
  sharedSelectionEntryGroups: nodeListSchema,
  sharedProfiles: nodeListSchema,
  sharedRules: nodeListSchema,
  sharedInfoGroups: nodeListSchema,
  sharedAssociations: createListSchema(z.object({ ...associationShape, id: textSchema }), 'association'),
});

export type Catalogue = z.infer<typeof catalogueSchema>;
