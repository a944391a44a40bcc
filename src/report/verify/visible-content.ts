// Extracts the visible content of a report, keyed by a description of each item's location.
import { getAttribute, getChildElements, findDescendants, getTextContent, type Element } from './html-parser.js';

export interface VisibleItem {
  readonly text: string;
  /** True for a highlight value or table cell; false for prose and chart elements. */
  readonly isStatistic: boolean;
  /** Set for a headline statistic. `sectionIndex` is zero-based. */
  readonly headline?: { readonly sectionIndex: number; readonly isComparison: boolean };
}

const descriptionByTag: Record<string, string> = {
  h1: 'the title',
  h2: 'the label',
  p: 'a line of text',
  pre: 'the script',
  summary: 'a heading',
};

function getNormalizedText(node: Element): string {
  return getTextContent(node).replace(/\s+/g, ' ').trim();
}

export function extractVisibleItems(page: Element): Map<string, VisibleItem> {
  const items = new Map<string, VisibleItem>();
  const occurrenceCounts = new Map<string, number>();
  let sectionCount = 0;
  let isComparison = false;

  const addItem = (name: string, text: string, isStatistic = false, headline?: VisibleItem['headline']): void => {
    if (text === '') return;
    const occurrence = (occurrenceCounts.get(name) ?? 0) + 1;
    occurrenceCounts.set(name, occurrence);
    items.set(occurrence === 1 ? name : `${name} (${occurrence})`, { text, isStatistic, headline });
  };

  const visitTable = (node: Element, location: string): void => {
    const [headerRows, rows] = ['thead', 'tbody'].map(part =>
      findDescendants(node, part).flatMap(getChildElements).map(getChildElements),
    );
    const columns = headerRows.at(-1)?.map(getNormalizedText) ?? [];
    for (const headerCell of headerRows.flat()) addItem(`${location}a column's name`, getNormalizedText(headerCell));
    for (const [first, ...cells] of rows.filter(row => row.length > 0))
      cells.forEach((cell, index) =>
        addItem(`${location}${columns[0]} ${getNormalizedText(first)}, ${columns[index + 1]}`, getNormalizedText(cell), true),
      );
  };

  const visitChart = (node: Element, location: string): void => {
    const description = getAttribute(node, 'aria-label');
    if (node.tagName === 'text') addItem(`${location}, its text`, getNormalizedText(node));
    if (node.tagName === 'path' && description)
      addItem(`${location}, the mark "${description.split('; ')[0]}"`, `${description} drawn as ${getAttribute(node, 'd')}`);
    for (const child of getChildElements(node)) visitChart(child, location);
  };

  const visitElement = (node: Element, location: string): void => {
    const { tagName } = node;
    if (tagName === 'script' || tagName === 'style') return;
    if (tagName === 'table') return visitTable(node, location);
    if (tagName === 'svg')
      return visitChart(node, `${location}the chart "${findDescendants(node, 'text').map(getNormalizedText).at(-2) ?? ''}"`);
    const children = getChildElements(node);
    if (tagName in descriptionByTag || children.length === 0)
      return addItem(location + (descriptionByTag[tagName] ?? 'a line of text'), getNormalizedText(node));
    const childLocation = tagName === 'section' ? `Result ${++sectionCount}, ` : location;
    if (tagName === 'section') isComparison = getAttribute(node, 'class') === 'comparison';
    let term = '';
    for (const child of children) {
      if (child.tagName === 'dt') term = getNormalizedText(child);
      else if (child.tagName !== 'dd') visitElement(child, childLocation);
      else if (getAttribute(child, 'class') !== 'wcalc-value') addItem(childLocation + term, getNormalizedText(child));
      else addItem(childLocation + term, getNormalizedText(child), true, { sectionIndex: sectionCount - 1, isComparison });
    }
  };

  for (const body of findDescendants(page, 'body')) visitElement(body, '');
  return items;
}
