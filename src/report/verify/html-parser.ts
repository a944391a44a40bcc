// Parses a report's HTML with parse5, without executing scripts.
import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { FileError } from '../../base/file-error.js';
import { describeExceededLimit } from '../../base/limits.js';

export type Element = Tree.Element;

/** Parse time grows with nesting depth. A report nests under 30 levels, and a note adds at most 100. */
const maxDepth = 256;

export function parseHtml(html: string): Element {
  let depth = 0;
  const onItemPush = (): void => {
    if (++depth > maxDepth) throw new FileError(describeExceededLimit(depth, maxDepth, 'levels of nesting in a report'));
  };
  const { childNodes } = parse(html, { treeAdapter: { ...defaultTreeAdapter, onItemPush, onItemPop: () => depth-- } });
  return childNodes.find(node => defaultTreeAdapter.isElementNode(node))!;
}

export function getChildElements({ childNodes }: Element): Element[] {
  return childNodes.filter(node => defaultTreeAdapter.isElementNode(node));
}

export function findDescendants(parent: Element, tagName: string): Element[] {
  return getChildElements(parent).flatMap(child => (child.tagName === tagName ? [child] : findDescendants(child, tagName)));
}

export function getAttribute({ attrs }: Element, attributeName: string): string | undefined {
  return attrs.find(({ name }) => name === attributeName)?.value;
}

export function getTextContent(node: Tree.ChildNode): string {
  if (defaultTreeAdapter.isTextNode(node)) return node.value;
  return 'childNodes' in node ? node.childNodes.map(getTextContent).join('') : '';
}
