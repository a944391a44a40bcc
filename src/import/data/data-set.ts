// Reads the installed data of one game: a zip archive with a manifest, and two entries for each faction,
// its resolved datasheets and their conversion to a script.
import { strFromU8, unzipSync } from 'fflate';
import { findClosest } from '../../language/index.js';
import { dataFormat, type Faction } from '../catalogue/faction.js';
import { normalizeName } from '../catalogue/names.js';
import { FileError } from '../../base/file-error.js';
import { sanitizeText } from '../io/text.js';
import type { Conversion } from '../script-writer.js';
import type { DataGame } from './games.js';

export interface FactionSummary {
  /** The name after the slash in `import`, such as `space-marines`. */
  readonly id: string;
  /** The last part of `catalogueName`. */
  readonly name: string;
  readonly catalogueName: string;
  /** The revision number of the catalogue file. */
  readonly revision: string;
  readonly datasheetNames: readonly string[];
}

/** Every format keeps `format` and `source`, so that `wcalc data update` can replace data in any of them. */
export interface Manifest {
  readonly format: number;
  /** An absolute path or a URL. */
  readonly source: string;
  /** A prefix of the SHA-256 of the source files. */
  readonly revision: string;
  /** In the form 2026-05-31. */
  readonly installDate: string;
  /** Identifies the build of wcalc that wrote the scripts. Another build converts the datasheets again. */
  readonly converterId: string;
  readonly factions: readonly FactionSummary[];
}

export const manifestEntryName = 'manifest.json';

/** Identifies the data behind a result, as in `40k11/necrons revision 12 (BSData 3fa2c1d9)`. */
export function describeRevision(game: DataGame, { id, revision }: FactionSummary, dataRevision: string): string {
  return `${game.id}/${id} revision ${revision} (BSData ${dataRevision})`;
}

export class DataSet {
  readonly manifest: Manifest;

  constructor(
    readonly game: DataGame,
    private readonly archive: Uint8Array,
  ) {
    this.manifest = this.readEntry(manifestEntryName);
  }

  get isCurrentFormat(): boolean {
    return this.manifest.format === dataFormat;
  }

  get factions(): readonly FactionSummary[] {
    if (this.isCurrentFormat) return this.manifest.factions;
    throw new FileError(`The data for ${this.game.id} was installed by another version of wcalc. Run \`wcalc data update\`.`);
  }

  /** Accepts an id, a name, or words of a name that only one faction has. Ignores case, accents and punctuation. */
  findFaction(query: string): FactionSummary | undefined {
    const matches = this.findCandidates(query);
    return matches.length === 1 ? matches[0] : undefined;
  }

  /** Like `findFaction`, but throws a `FileError` that suggests the nearest names. */
  getFaction(query: string): FactionSummary {
    const faction = this.findFaction(query);
    if (faction) return faction;
    const ids = this.factions.map(({ id }) => id);
    const terms = [...new Set(ids.flatMap(id => [id, ...id.split('-')]))];
    const correction = findClosest(normalizeName(query).replaceAll(' ', '-'), terms);
    const candidates = [query, correction ?? ''].map(text => this.findCandidates(text)).find(({ length }) => length > 0);
    const suggestions = candidates?.map(({ id }) => `"${this.game.id}/${id}"`).join(' or ');
    const fix = suggestions ? `Did you mean ${suggestions}?` : `The factions are ${ids.join(', ')}.`;
    throw new FileError(`The data for ${this.game.id} has no faction "${sanitizeText(query)}". ${fix}`);
  }

  readFaction({ id }: FactionSummary): Faction {
    return this.readEntry(`${id}.json`);
  }

  readConversion({ id }: FactionSummary): Conversion {
    return this.readEntry(`${id}.script.json`);
  }

  describeRevision(faction: FactionSummary): string {
    return describeRevision(this.game, faction, this.manifest.revision);
  }

  private findCandidates(query: string): FactionSummary[] {
    const normalized = normalizeName(query);
    const exact = this.factions.filter(({ id, catalogueName }) => [id, catalogueName].map(normalizeName).includes(normalized));
    if (exact.length > 0 || normalized === '') return exact;
    return this.factions.filter(({ name }) => ` ${normalizeName(name)} `.includes(` ${normalized} `));
  }

  private readEntry<T>(entryName: string): T {
    try {
      return JSON.parse(strFromU8(unzipSync(this.archive, { filter: ({ name }) => name === entryName })[entryName]));
    } catch {
      throw new FileError(`The installed data for ${this.game.id} is damaged. Run \`wcalc data add ${this.game.id}\` again.`);
    }
  }
}
