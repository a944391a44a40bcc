// The data directory. Each game is one file, so an install is a single atomic rename.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { SourceFile } from '../../base/source.js';
import { DataSet } from '../../import/data/data-set.js';
import { dataGames, findDataGame, type DataGame } from '../../import/data/games.js';
import { convertFaction } from '../../import/index.js';
import { FileError } from '../../base/file-error.js';
import type { Conversion } from '../../import/script-writer.js';
import { withFileErrorContext } from '../file-io.js';

export function getDataDirectory(): string {
  const { WCALC_DATA_DIR, LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (WCALC_DATA_DIR) return WCALC_DATA_DIR;
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'wcalc');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'wcalc');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'wcalc');
}

export function getDataSetPath({ id }: DataGame): string {
  return join(getDataDirectory(), `${id}.wcalc-data`);
}

export function listInstalledGames(): DataGame[] {
  return dataGames.filter(game => existsSync(getDataSetPath(game)));
}

/** Throws a `FileError` that names the command if `game` is not installed. */
export function openDataSet(game: DataGame): DataSet {
  const path = getDataSetPath(game);
  if (!existsSync(path)) throw new FileError(`The data for ${game.title} is not installed. Run \`wcalc data add ${game.id}\`.`);
  return new DataSet(
    game,
    withFileErrorContext(path, () => readFileSync(path)),
  );
}

/** The hash of the importers' bundle. It is empty when wcalc runs from its source. */
export function computeConverterId(): string {
  const importersUrl = new URL('importers.js', import.meta.url);
  return existsSync(importersUrl) ? createHash('sha256').update(readFileSync(importersUrl)).digest('hex') : '';
}

/** Returns undefined unless `path` has the form `40k11/necrons` and there is no file at `filePath`, which takes precedence. */
export function importFaction(path: string, filePath = path): (Conversion & SourceFile) | undefined {
  const [, gameName = '', factionName] = /^(\w+)\/([^/\\.]*)$/.exec(path) ?? [];
  const game = findDataGame(gameName);
  if (!game || (existsSync(filePath) && statSync(filePath).isFile())) return undefined;
  const dataSet = openDataSet(game);
  const faction = dataSet.getFaction(factionName);
  const { converterId, revision } = dataSet.manifest;
  const conversion =
    converterId === computeConverterId()
      ? dataSet.readConversion(faction)
      : convertFaction(game, faction, dataSet.readFaction(faction), revision);
  return { ...conversion, name: `${game.id}/${faction.id}`, isGenerated: true };
}
