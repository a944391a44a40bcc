// Resolves the links of one catalogue against itself, the catalogues that it links to and the game system.
import { FileError } from '../../base/file-error.js';
import type { Association, Catalogue, CatalogueNode, Modifiable } from './schema.js';

export type NodeKind = 'entry' | 'group' | 'profile' | 'rule' | 'infoGroup' | 'category';

/** A node merged with the link that refers to it. */
export interface LinkedNode extends CatalogueNode {
  readonly kind: NodeKind;
  /** The ids of the link and of its target. A query may name either. */
  readonly ids: readonly string[];
}

interface Definition {
  readonly node: CatalogueNode;
  readonly kind: NodeKind;
}

/** A parsed file with its definitions by id. */
export interface IndexedCatalogue extends Catalogue {
  readonly definitions: ReadonlyMap<string, Definition>;
}

const kindByList = {
  selectionEntries: 'entry',
  sharedSelectionEntries: 'entry',
  selectionEntryGroups: 'group',
  sharedSelectionEntryGroups: 'group',
  profiles: 'profile',
  sharedProfiles: 'profile',
  rules: 'rule',
  sharedRules: 'rule',
  infoGroups: 'infoGroup',
  sharedInfoGroups: 'infoGroup',
  categoryEntries: 'category',
} as const;
const definitionLists = Object.entries(kindByList) as [keyof typeof kindByList, NodeKind][];

export function indexCatalogue(catalogue: Catalogue): IndexedCatalogue {
  const definitions = new Map<string, Definition>();
  const visit = (parent: CatalogueNode & Partial<Record<keyof typeof kindByList, readonly CatalogueNode[]>>): void => {
    for (const [list, kind] of definitionLists)
      for (const node of parent[list] ?? []) {
        definitions.set(node.id, { node, kind });
        visit(node);
      }
    parent.entryLinks.forEach(visit);
  };
  visit(catalogue);
  return { ...catalogue, definitions };
}

/** The new fields precede the spread, so that all linked nodes share one hidden class in V8. */
function createLinkedNode(node: CatalogueNode, kind: NodeKind, ids = [node.id]): LinkedNode {
  return { kind, ids, ...node };
}

function mergeLink(link: CatalogueNode, { node: target, kind }: Definition): LinkedNode {
  const merged = createLinkedNode(target, kind, [link.id, target.id]);
  for (const key of Object.keys(link) as (keyof CatalogueNode)[]) {
    const [added, inherited] = [link[key], target[key]];
    if (Array.isArray(added) && added.length > 0) Object.assign(merged, { [key]: [...(inherited as unknown[]), ...added] });
  }
  return Object.assign(merged, {
    hidden: link.hidden || target.hidden,
    primary: link.primary,
    defaultAmount: link.defaultAmount || target.defaultAmount,
    defaultSelectionEntryId: link.defaultSelectionEntryId || target.defaultSelectionEntryId,
    costs: [...new Map([...target.costs, ...link.costs].map(cost => [cost.typeId, cost])).values()],
  });
}

function getModifiedCategoryIds({ modifiers, modifierGroups }: Modifiable): string[] {
  const ids = modifiers.filter(({ field }) => field === 'category').map(({ value }) => value);
  return [...ids, ...modifierGroups.flatMap(getModifiedCategoryIds)];
}

/** The direct children of a node, with links resolved. */
export interface NodeContents {
  /** Selection entries and groups. */
  readonly entries: readonly LinkedNode[];
  /** Profiles, rules and info groups. */
  readonly infos: readonly LinkedNode[];
  readonly categories: readonly LinkedNode[];
  readonly categoryIds: ReadonlySet<string>;
  /** The categories that a modifier of the node may add or remove. */
  readonly modifiedCategoryIds: ReadonlySet<string>;
  /** The names of the entry links and info links that have no target. */
  readonly brokenLinks: readonly string[];
}

export class Linker {
  /** In order of precedence: the catalogue, its transitive links, the game system. */
  private readonly searchPath: readonly IndexedCatalogue[];
  private readonly contentsCache = new Map<CatalogueNode, NodeContents>();

  /** `isExcluded` prunes entries and groups by name, with everything under them. */
  constructor(
    readonly catalogue: IndexedCatalogue,
    readonly gameSystem: IndexedCatalogue,
    private readonly cataloguesById: ReadonlyMap<string, IndexedCatalogue>,
    private readonly isExcluded: (name: string) => boolean = () => false,
  ) {
    this.searchPath = [...this.collectCatalogues(() => true), gameSystem];
  }

  /** The catalogue, then those whose root entries it imports. */
  getRootCatalogues(): IndexedCatalogue[] {
    return this.collectCatalogues(link => link.importRootEntries);
  }

  findNode(id: string): LinkedNode | undefined {
    const definition = this.findDefinition(id);
    return definition && createLinkedNode(definition.node, definition.kind);
  }

  getAssociations({ associations, associationLinks }: CatalogueNode): Association[] {
    const shared = this.searchPath.flatMap(({ sharedAssociations }) => sharedAssociations);
    return [...associations, ...shared.filter(({ id }) => associationLinks.some(({ targetId }) => targetId === id))];
  }

  getContents(parent: CatalogueNode): NodeContents {
    const cached = this.contentsCache.get(parent);
    if (cached) return cached;
    const brokenLinks: string[] = [];
    const wrap = (list: 'selectionEntries' | 'selectionEntryGroups' | 'profiles' | 'rules' | 'infoGroups'): LinkedNode[] =>
      parent[list].map(node => createLinkedNode(node, kindByList[list]));
    const resolve = (links: readonly CatalogueNode[], ...kinds: NodeKind[]): LinkedNode[] =>
      links.flatMap(link => {
        const definition = this.findDefinition(link.targetId);
        if (definition && kinds.includes(definition.kind)) return mergeLink(link, definition);
        if (kinds[0] === 'category') return createLinkedNode(link, 'category', [link.targetId]);
        if (!link.hidden && !this.isExcluded(link.name)) brokenLinks.push(link.name || link.targetId);
        return [];
      });
    const entries = [
      ...wrap('selectionEntries'),
      ...wrap('selectionEntryGroups'),
      ...resolve(parent.entryLinks, 'entry', 'group'),
    ];
    const linkedInfos = resolve(parent.infoLinks, 'profile', 'rule', 'infoGroup');
    const contents = {
      entries: entries.filter(({ name }) => !this.isExcluded(name)),
      infos: [...wrap('profiles'), ...wrap('rules'), ...wrap('infoGroups'), ...linkedInfos],
      categories: resolve(parent.categoryLinks, 'category'),
      categoryIds: new Set(parent.categoryLinks.map(({ targetId }) => targetId)),
      modifiedCategoryIds: new Set(getModifiedCategoryIds(parent)),
      brokenLinks,
    };
    this.contentsCache.set(parent, contents);
    return contents;
  }

  private findDefinition(id: string): Definition | undefined {
    return this.searchPath.find(({ definitions }) => definitions.has(id))?.definitions.get(id);
  }

  /** Breadth-first closure of the catalogue links that `shouldFollow` accepts. */
  private collectCatalogues(shouldFollow: (link: CatalogueNode) => boolean): IndexedCatalogue[] {
    const visited = new Set([this.catalogue]);
    for (const { name, catalogueLinks } of visited)
      for (const link of catalogueLinks.filter(shouldFollow)) {
        const target = this.cataloguesById.get(link.targetId);
        if (!target) throw new FileError(`The catalogue "${name}" links to "${link.name}", which is missing.`);
        visited.add(target);
      }
    return [...visited];
  }
}
