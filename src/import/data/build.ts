// Resolves every faction of a repository, and packs the results in the form that `DataSet` reads.
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { isCampaignEntry, resolveFaction } from '../40k/catalogue/resolve.js';
import { dataFormat } from '../catalogue/faction.js';
import { Linker } from '../catalogue/linker.js';
import { normalizeName } from '../catalogue/names.js';
import { listFactionCatalogues, readRepository, withErrorPrefix, type RepositoryFile } from '../catalogue/repository.js';
import { FileError } from '../../base/file-error.js';
import { resolveTeam } from '../killteam/resolve.js';
import { convertFaction } from './convert.js';
import { manifestEntryName, type FactionSummary, type Manifest } from './data-set.js';
import type { DataGame } from './games.js';

export interface BuildOptions extends Pick<Manifest, 'source' | 'revision' | 'installDate' | 'converterId'> {
  readonly onProgress?: (completedCount: number, totalCount: number) => void;
}

/** Returns the chunks of the archive. Throws a `FileError` if any file or faction is invalid, so that no data set is partial. */
export function buildDataSet(
  game: DataGame,
  files: readonly RepositoryFile[],
  { onProgress, ...origin }: BuildOptions,
): Uint8Array[] {
  const repository = readRepository(files, game.gameSystemPattern, game.title);
  const catalogues = listFactionCatalogues(repository);
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  const addEntry = (name: string, value: unknown): void => {
    const entry = new ZipDeflate(name);
    zip.add(entry);
    entry.push(strToU8(JSON.stringify(value)), true);
  };
  const factions: FactionSummary[] = [];
  for (const [index, catalogue] of catalogues.entries()) {
    onProgress?.(index, catalogues.length);
    // One linker at a time, since each caches a copy of the entries that it reaches.
    const linker = new Linker(catalogue, repository.gameSystem, repository.cataloguesById, isCampaignEntry);
    const faction = withErrorPrefix(catalogue.name, () => (game.id === 'killteam' ? resolveTeam : resolveFaction)(linker));
    const { catalogueName, revision, datasheets } = faction;
    if (datasheets.length === 0) continue;
    const name = catalogueName.split(/ [-–] /).at(-1)!;
    const isAvailable = (id: string): boolean => !/^(manifest)?$/.test(id) && !factions.some(other => other.id === id);
    const id = [name, catalogueName].map(text => normalizeName(text).replaceAll(' ', '-')).find(isAvailable);
    if (!id) throw new FileError(`The catalogue name "${catalogueName}" is empty or is used twice.`);
    const summary = { id, name, catalogueName, revision, datasheetNames: datasheets.map(datasheet => datasheet.name) };
    factions.push(summary);
    addEntry(`${id}.json`, faction);
    addEntry(
      `${id}.script.json`,
      withErrorPrefix(catalogueName, () => convertFaction(game, summary, faction, origin.revision)),
    );
  }
  if (factions.length === 0) throw new FileError(`There is no catalogue with units for ${game.title}.`);
  factions.sort((a, b) => a.id.localeCompare(b.id, 'en'));
  addEntry(manifestEntryName, { format: dataFormat, ...origin, factions } satisfies Manifest);
  zip.end();
  return chunks;
}
