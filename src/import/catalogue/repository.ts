// Reads the files of a BattleScribe data repository, and picks one game system with its catalogues.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { extractRoster } from '../io/zip.js';
import { parseXml, type XmlFilter } from '../io/xml.js';
import { parseJson, parseWithSchema } from '../io/json.js';
import { FileError } from '../../base/file-error.js';
import { isZip, sanitizeText } from '../io/text.js';
import { createRootInstance, type ForceContext, type Instance } from './instance.js';
import { indexCatalogue, type IndexedCatalogue, type LinkedNode, type Linker } from './linker.js';
import { catalogueSchema } from './schema.js';

export interface RepositoryFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Repository {
  readonly gameSystem: IndexedCatalogue;
  readonly cataloguesById: ReadonlyMap<string, IndexedCatalogue>;
}

interface RepositoryDocument {
  readonly fileName: string;
  readonly isGameSystem: boolean;
  readonly catalogue: IndexedCatalogue;
}

/** Every list element has a plural name, and the only attribute with such a name is `repeats`. */
const catalogueFilter: XmlFilter = { isListTag: name => name.endsWith('s'), textTag: 'description' };

/** Returns nothing for JSON or XML of another kind, such as a repository's configuration. */
function parseDocument({ name, bytes }: RepositoryFile): RepositoryDocument[] {
  // Published catalogues contain U+FFFD in prose, which `decodeText` would reject.
  const text = legacyHookDecode(isZip(bytes) ? extractRoster(bytes) : bytes).trimStart();
  const { catalogue, gameSystem } = Object(text.startsWith('<') ? parseXml(text, catalogueFilter) : parseJson(text));
  if (!catalogue && !gameSystem) return [];
  const root = parseWithSchema(catalogueSchema, gameSystem ?? catalogue, 'catalogue');
  return [{ fileName: name, isGameSystem: Boolean(gameSystem), catalogue: indexCatalogue(root) }];
}

/** Runs `operation`, and prefixes the message of a `FileError` with the `name` of the file or catalogue. */
export function withErrorPrefix<T>(name: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw error instanceof FileError ? new FileError(`${sanitizeText(name)}: ${error.message}`) : error;
  }
}

/** `title` names the game in messages. A repository may also hold other editions, which are ignored. */
export function readRepository(files: readonly RepositoryFile[], gameSystemPattern: RegExp, title: string): Repository {
  const documents = files.flatMap(file => withErrorPrefix(file.name, () => parseDocument(file)));
  const gameSystems = documents.filter(({ isGameSystem }) => isGameSystem).map(({ catalogue }) => catalogue);
  const gameSystem = gameSystems.find(({ name }) => gameSystemPattern.test(name));
  if (!gameSystem) {
    const found = gameSystems.map(({ name }) => `"${name}"`).join(', ');
    throw new FileError(`There is no game system file for ${title}.${found && ` The data is for ${found}.`}`);
  }
  const documentsById = new Map<string, RepositoryDocument>();
  for (const document of documents) {
    const { id, gameSystemId } = document.catalogue;
    if ((document.isGameSystem ? id : gameSystemId) !== gameSystem.id) continue;
    const duplicate = documentsById.get(id);
    if (duplicate)
      throw new FileError(
        `${sanitizeText(duplicate.fileName)} and ${sanitizeText(document.fileName)} have the same id. Remove one of them.`,
      );
    documentsById.set(id, document);
  }
  documentsById.delete(gameSystem.id);
  return { gameSystem, cataloguesById: new Map([...documentsById].map(([id, { catalogue }]) => [id, catalogue])) };
}

/** The catalogues that are not libraries. */
export function listFactionCatalogues({ cataloguesById }: Repository): IndexedCatalogue[] {
  return [...cataloguesById.values()].filter(({ library }) => !library);
}

/** Adds `entry` to an empty force of the game system's first kind, in which `settings` count as selected. */
export function addToForce(linker: Linker, entry: LinkedNode, settings: readonly LinkedNode[] = []): Instance {
  const forceEntry = [...linker.gameSystem.forceEntries, ...linker.catalogue.forceEntries].find(({ hidden }) => !hidden);
  const settingIds = settings.flatMap(setting => [setting, ...linker.getContents(setting).categories]).flatMap(({ ids }) => ids);
  const force: ForceContext = { linker, selectedIds: new Set([forceEntry?.id ?? '', ...settingIds]), budget: { stepCount: 0 } };
  return createRootInstance(force, entry);
}
