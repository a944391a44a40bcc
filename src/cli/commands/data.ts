// `wcalc data add`, `list`, `update` and `remove`.
import { rmSync } from 'node:fs';
import { sanitizeText } from '../../base/diagnostic.js';
import { formatThousands } from '../../base/limits.js';
import { installDataSet, type InstallProgress } from '../../host/data/install.js';
import { getDataDirectory, getDataSetPath, listInstalledGames, openDataSet } from '../../host/data/store.js';
import { withFileErrorContext } from '../../host/file-io.js';
import type { DataSet } from '../../import/data/data-set.js';
import { dataGames, findDataGame, type DataGame } from '../../import/data/games.js';
import { reportError, UsageError } from '../errors.js';
import { writeStderr, writeStdout } from '../terminal.js';

const gameIds = dataGames.map(({ id }) => id).join(', ');
const noDataMessage = `No game data is installed. Run \`wcalc data add GAME\`, where GAME is one of ${gameIds}.\n`;

function requireGame(name: string): DataGame {
  const game = findDataGame(name);
  if (!game) throw new UsageError(`There is no data for \`${name}\`. The games are ${gameIds}.`);
  return game;
}

function formatProgress({ stage, completed, total }: InstallProgress): string {
  if (stage === 'resolve') return `Resolving catalogue ${completed + 1} of ${total}`;
  const formatMegabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  return `Downloading ${formatMegabytes(completed)}${total ? ` of ${formatMegabytes(total)}` : ''} MB`;
}

const clearLine = '\r\x1b[K';

/** Rewrites one line on a terminal. Elsewhere it writes a line at the start of each stage and then every five seconds. */
function createProgressWriter(): (progress: InstallProgress) => void {
  const { isTTY } = process.stderr;
  let [lastStage, lastTime] = ['', 0];
  return progress => {
    if (progress.stage === lastStage && Date.now() - lastTime < (isTTY ? 100 : 5_000)) return;
    [lastStage, lastTime] = [progress.stage, Date.now()];
    writeStderr(isTTY ? clearLine + formatProgress(progress) : `${formatProgress(progress)}\n`);
  };
}

function describeDataSet({ game, manifest, factions }: DataSet): string {
  const datasheetCount = new Set(factions.flatMap(({ datasheetNames }) => datasheetNames)).size;
  return `${game.title}, revision ${manifest.revision}, ${factions.length} factions, ${formatThousands(datasheetCount)} datasheets`;
}

async function installWithProgress(game: DataGame, source: string): Promise<DataSet> {
  writeStderr(`Reading ${sanitizeText(source)}\n`);
  try {
    return await installDataSet(game, source, createProgressWriter());
  } finally {
    if (process.stderr.isTTY) writeStderr(clearLine);
  }
}

export async function runDataAddCommand(name: string, { from }: { from?: string }): Promise<void> {
  const game = requireGame(name);
  const dataSet = await installWithProgress(game, from ?? game.archiveUrl);
  await writeStdout(
    `Installed ${game.id}: ${describeDataSet(dataSet)}.\n\`wcalc data list ${game.id}\` shows what you can import.\n`,
  );
}

/** Runs `action` on the named game or on each installed one. A failure is reported, and does not stop the others. */
async function forEachDataSet(name: string | undefined, action: (dataSet: DataSet) => Promise<void>): Promise<void> {
  const games = name === undefined ? listInstalledGames() : [requireGame(name)];
  if (games.length === 0) await writeStdout(noDataMessage);
  for (const game of games) {
    try {
      await action(openDataSet(game));
    } catch (error) {
      process.exitCode = reportError(error);
    }
  }
}

export async function runDataUpdateCommand(name: string | undefined, { from }: { from?: string }): Promise<void> {
  if (from !== undefined && name === undefined)
    throw new UsageError('`--from` needs a game, as in `wcalc data update 40k11 --from FILE`.');
  await forEachDataSet(name, async ({ game, manifest }) => {
    const dataSet = await installWithProgress(game, from ?? manifest.source);
    const change =
      dataSet.manifest.revision === manifest.revision ? 'is unchanged' : `is updated from revision ${manifest.revision}`;
    await writeStdout(`${game.id} ${change}: ${describeDataSet(dataSet)}.\n`);
  });
}

export async function runDataListCommand(name: string | undefined): Promise<void> {
  await forEachDataSet(name, dataSet => {
    const { game, manifest, factions } = dataSet;
    const width = Math.max(...factions.map(({ id }) => id.length));
    const lines = [
      `${game.id}: ${describeDataSet(dataSet)}`,
      `  installed ${manifest.installDate} from ${manifest.source} in ${getDataDirectory()}`,
      ...(name === undefined ? [] : factions).map(
        ({ id, revision, datasheetNames }) =>
          `  ${game.id}/${id.padEnd(width)}  ${String(datasheetNames.length).padStart(3)} datasheets, revision ${revision}`,
      ),
    ];
    return writeStdout(`${sanitizeText(lines.join('\n'))}\n`);
  });
}

export async function runDataRemoveCommand(name: string): Promise<void> {
  const game = requireGame(name);
  if (!listInstalledGames().includes(game)) return writeStdout(`The data for ${game.id} is not installed.\n`);
  const path = getDataSetPath(game);
  withFileErrorContext(path, () => rmSync(path));
  await writeStdout(`Removed the data for ${game.id}.\n`);
}
