// `wcalc units`: searches the datasheet names of the installed data.
import { listInstalledGames, openDataSet } from '../../host/data/store.js';
import { normalizeName } from '../../import/catalogue/names.js';
import type { DataSet, FactionSummary } from '../../import/data/data-set.js';
import { findDataGame } from '../../import/data/games.js';
import { FileError } from '../../base/file-error.js';
import { sanitizeText } from '../../import/io/text.js';
import { ScriptBuilder } from '../../import/script-builder.js';
import { findClosest } from '../../language/index.js';
import { writeStdout } from '../terminal.js';

interface Source {
  readonly dataSet: DataSet;
  readonly faction: FactionSummary;
}

/** Splits `terms` into the factions that its first words name (all, if they name none) and the words to search for. */
function parseQuery(terms: readonly string[]): { sources: Source[]; words: string[] } {
  const [first = '', ...rest] = terms;
  const [gameName, ...factionTerms] = first.split('/');
  const game = findDataGame(gameName);
  const games = game ? [game] : listInstalledGames();
  if (games.length === 0) throw new FileError('No game data is installed. Run `wcalc data add 40k11`, `40k` or `killteam`.');
  const dataSets = games.map(openDataSet);
  const splitWords = (texts: readonly string[]): string[] => normalizeName(texts.join(' ')).split(' ').filter(Boolean);
  if (game && factionTerms[0])
    return { sources: [{ dataSet: dataSets[0], faction: dataSets[0].getFaction(factionTerms[0]) }], words: splitWords(rest) };
  const words = splitWords(game ? rest : terms);
  const allSources = dataSets.flatMap(dataSet => dataSet.factions.map(faction => ({ dataSet, faction })));
  for (let length = Math.min(words.length, 5); length > 0; length--) {
    // Only the start of a faction's name counts, so that `guard` and `knights` are searched for as words.
    const prefix = `${words.slice(0, length).join(' ')} `;
    const sources = allSources.filter(({ faction: { name } }) => `${normalizeName(name)} `.startsWith(prefix));
    const isWholeName = sources.some(({ faction: { name } }) => `${normalizeName(name)} ` === prefix);
    if (isWholeName || (new Set(sources.map(({ faction }) => faction.id)).size === 1 && !hasWord(allSources, sources, prefix)))
      return { sources, words: words.slice(length) };
  }
  return { sources: allSources, words };
}

/** Whether a datasheet outside `excluded` has `prefix` among its words. */
function hasWord(sources: readonly Source[], excluded: readonly Source[], prefix: string): boolean {
  const names = sources.flatMap(source => (excluded.includes(source) ? [] : source.faction.datasheetNames));
  return names.some(name => ` ${normalizeName(name)} `.includes(` ${prefix}`));
}

function formatMatches({ dataSet, faction }: Source, words: readonly string[]): string[] {
  const builder = new ScriptBuilder();
  const rows = faction.datasheetNames
    .map(title => ({ title, name: builder.allocateName(title) }))
    .filter(({ title }) => words.every(word => normalizeName(title).replaceAll(' ', '').includes(word)));
  const width = Math.max(...rows.map(({ name }) => name.length));
  const lines = rows.map(({ title, name }) => `  ${name.padEnd(width)}  ${sanitizeText(title)}`);
  return rows.length === 0 ? [] : [[`import "${dataSet.game.id}/${faction.id}"`, ...lines].join('\n')];
}

export async function runUnitsCommand(terms: readonly string[]): Promise<void> {
  const { sources, words } = parseQuery(terms);
  const blocks = sources.flatMap(source => formatMatches(source, words));
  if (blocks.length > 0) return writeStdout(`${blocks.join('\n\n')}\n`);
  const names = sources.flatMap(({ faction }) => [faction.name, ...faction.datasheetNames]);
  const knownWords = new Set(names.flatMap(name => normalizeName(name).split(' ')));
  const correction = words.map(word => (knownWords.has(word) ? word : (findClosest(word, knownWords) ?? word))).join(' ');
  const fix = correction === words.join(' ') ? '`wcalc data list GAME` lists the factions.' : `Did you mean "${correction}"?`;
  throw new FileError(`No installed datasheet matches "${sanitizeText(terms.join(' '))}". ${fix}`);
}
