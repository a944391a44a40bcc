// The resolved form of a faction, which is stored at install time. `S` is the representation of a selection tree.
import type { ExportedSelection } from './export.js';

/** Increment this when the stored form or the resolver's results change incompatibly. */
export const dataFormat = 1;

/** A model or a piece of wargear that a unit has or may take, with its own default selections. */
export interface DatasheetOption<S = ExportedSelection> {
  /** The names of the entries above it, without the unit. */
  readonly path: readonly string[];
  /** Its `number` is the most that the unit can take at its default size. */
  readonly selection: S;
  /** Its bearer with this wargear, if the wargear changes the bearer's profile. Only the profiles are kept. */
  readonly modifiedBearer?: S;
}

export interface DatasheetSize<S = ExportedSelection> {
  readonly modelCount: number;
  readonly points: number;
  /** The unit with its default loadout. */
  readonly selection: S;
}

export interface Datasheet<S = ExportedSelection> {
  readonly name: string;
  /** `legends` includes other content that is hidden by default. `restricted` units are allies, or need a certain detachment. */
  readonly availability: 'standard' | 'legends' | 'restricted';
  /** The default size, then the largest size at each other cost. */
  readonly sizes: readonly DatasheetSize<S>[];
  readonly options: readonly DatasheetOption<S>[];
  /** The names of the faction's datasheets that can be attached to this one. */
  readonly leaders: readonly string[];
  /** Models that are set up only after the unit is destroyed. They are in `options` and in none of the `sizes`. */
  readonly passengers: readonly string[];
  /** The names of links whose targets are missing from the data. */
  readonly brokenLinks: readonly string[];
}

export interface Detachment<S = ExportedSelection> {
  readonly name: string;
  readonly selection: S;
  readonly enhancements: readonly S[];
}

export interface Faction<S = ExportedSelection> {
  /** The catalogue's full name, such as `Xenos - Necrons`. */
  readonly catalogueName: string;
  readonly revision: string;
  /** The rules and profiles of the army as a whole. */
  readonly army: S;
  readonly detachments: readonly Detachment<S>[];
  readonly datasheets: readonly Datasheet<S>[];
}
