// The messages between the playground and its import worker. Types only, so that the page does not bundle the importers.
import type { OutlineSection } from '../import/outline.js';
import type { ImportedFile } from '../report/portable-script.js';

export interface UnitAttack {
  readonly label: string;
  readonly name: string;
}

/** A unit, monster or table row, or the lists of all of them. */
export interface FileUnit extends OutlineSection {
  /** The names that are valid before `vs`, with the default first. */
  readonly attacks: readonly UnitAttack[];
  /** The name to use after `vs`, if the unit has a defensive profile. */
  readonly target?: string;
  readonly isList: boolean;
}

/** A data file after conversion to wcalc source. */
export interface ConvertedFile extends ImportedFile {
  /** Absent for a table that suits every edition of the default game. */
  readonly ruleset?: string;
  /** Such as "12 units". */
  readonly summary: string;
  readonly warnings: readonly string[];
  readonly units: readonly FileUnit[];
  /** What the conversion leaves out or simplifies, by section title. */
  readonly remarks: readonly { readonly title: string; readonly text: string }[];
}

export type ImportResponse = { readonly converted: ConvertedFile } | { readonly script: string } | { readonly error: string };
