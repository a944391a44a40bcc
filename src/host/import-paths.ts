// Lists what an `import` can name on this machine, for completion.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { FileError } from '../base/file-error.js';
import type { ImportPath } from '../language/service/completion.js';
import { listInstalledGames, openDataSet } from './data/store.js';
import { withFileErrorContext } from './file-io.js';

const importablePattern = /\.(wcalc|rosz?|json|[ct]sv|txt|xlsx)$/i;

/** An unreadable directory or data set has no completions. The import itself reports the cause. */
function listOrEmpty(path: string, list: () => ImportPath[]): ImportPath[] {
  try {
    return withFileErrorContext(path, list);
  } catch (error) {
    if (error instanceof FileError) return [];
    throw error;
  }
}

/** Lists the directory that `prefix` is in, relative to the script `from`, and the installed games or the factions of one. */
export function listImportPaths(prefix: string, from?: string): ImportPath[] {
  const parent = prefix.slice(0, prefix.lastIndexOf('/') + 1);
  const directory = resolve(dirname(from ?? '.'), parent);
  const files = listOrEmpty(directory, () =>
    readdirSync(directory).flatMap((name): ImportPath[] => {
      const path = resolve(directory, name);
      if (name.startsWith('.') || name === 'node_modules' || !existsSync(path)) return [];
      if (statSync(path).isDirectory()) return [{ path: `${parent}${name}/`, detail: 'directory' }];
      return importablePattern.test(name) ? [{ path: parent + name, detail: 'file' }] : [];
    }),
  );
  const factions = listInstalledGames().flatMap(game =>
    parent === `${game.id}/`
      ? listOrEmpty(game.id, () => openDataSet(game).factions.map(({ id, name }) => ({ path: parent + id, detail: name })))
      : [{ path: `${game.id}/`, detail: game.title }],
  );
  return [...files, ...factions];
}
