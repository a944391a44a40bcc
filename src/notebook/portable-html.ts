// Rewrites result HTML into the subset that Jupyter's sanitizers keep. nbconvert prints any other tag as text, including `<style>`,
// `<p>` and the `<tbody>` that every table implies, but drops attributes silently. So all styles are inline, and the markup reads
// correctly without them.
import { parseFragment, type DefaultTreeAdapterTypes } from 'parse5';
import { accentColor } from '../present/charts/colors.js';
import { safeHtml, type HtmlValue, type SafeHtml } from '../present/html-template.js';
import { getDisplayWidth } from '../present/text-width.js';

type Node = DefaultTreeAdapterTypes.ChildNode;
type Element = DefaultTreeAdapterTypes.Element;

// JupyterLab accepts only `rgba()` for translucent colors in an untrusted notebook.
const borderColor = 'rgba(136,136,136,0.3)';
const mutedStyle = 'font-size:0.88em;opacity:0.75';
const monospaceStyle = 'font-family:monospace;font-size:0.95em';
const blockStyle = 'margin:0.4em 0';
const createNoticeStyle = (color: string): string => `padding:0.1em 0.8em;border-left:3px solid ${color}`;
const createHeadingStyle = (size: number): string => `${blockStyle};font-size:${size}em`;

/** Keyed by a tag name, or by a class name without its `wcalc-` prefix. */
const inlineStyles: Record<string, string | undefined> = {
  p: blockStyle,
  h1: createHeadingStyle(1.9),
  h2: createHeadingStyle(1.3),
  hr: `${blockStyle};border-top:1px solid ${borderColor}`,
  s: 'text-decoration:line-through',
  small: 'font-size:0.6em;font-weight:normal',
  basis: mutedStyle,
  remark: mutedStyle,
  matchup: `${monospaceStyle};padding:0.5em 0.8em;border-radius:6px;background-color:rgba(136,136,136,0.13)`,
  idle: createNoticeStyle('#e08a00'),
  abilities: createNoticeStyle(borderColor),
  applied: createNoticeStyle('#1c9a6c'),
  unsupported: `${createNoticeStyle('#e0483e')};background-color:rgba(224,72,62,0.15)`,
  grid: 'display:inline-block;vertical-align:top;max-width:100%;overflow:auto;margin:0.4em 2.5em 0.4em 0',
  value: 'font-size:1.7em',
  sentence: 'font-size:1.2em',
  detail: mutedStyle,
};

const preservedTags = new Set(['a', 'blockquote', 'code', 'em', 'li', 'ol', 'pre', 'strong', 'ul']);
const inlineTags = new Set(['s', 'small', 'span']);
const boldTagPattern = /^(h\d|dt|summary)$/;

function getAttribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find(attribute => attribute.name === name)?.value;
}

function hasClass(element: Element, name: string): boolean {
  return getAttribute(element, 'class')?.split(' ').includes(`wcalc-${name}`) ?? false;
}

function listChildren({ childNodes }: Element): Element[] {
  return childNodes.filter(node => 'tagName' in node);
}

function getText(node: Node): string {
  return 'value' in node ? node.value : 'childNodes' in node ? node.childNodes.map(getText).join('') : '';
}

function getStyle(element: Element): string {
  const classNames = getAttribute(element, 'class')?.replaceAll('wcalc-', '').split(' ') ?? [];
  return [element.tagName, ...classNames].flatMap(key => inlineStyles[key] ?? []).join(';');
}

/** Text that is visible only where a sanitizer has removed the styles. */
function renderFallbackText(text: string): SafeHtml {
  return safeHtml`<span style="display:none">${text}</span>`;
}

function convertNodes(nodes: readonly Node[]): HtmlValue[] {
  return nodes.map(node => ('tagName' in node ? convertElement(node) : getText(node)));
}

function convertElement(element: Element): HtmlValue {
  const { tagName, childNodes } = element;
  if (tagName === 'table') return convertTable(element);
  if (hasClass(element, 'highlights')) return safeHtml`<div>${listChildren(element).map(convertHighlight)}</div>`;
  if (tagName === 'details') return convertDetails(element);
  const tag = preservedTags.has(tagName) ? tagName : inlineTags.has(tagName) ? 'span' : 'div';
  const attributes = [...element.attrs, { name: 'style', value: getStyle(element) }].map(
    ({ name, value }) => value && safeHtml` ${name}="${value}"`,
  );
  const children = convertNodes(childNodes);
  const isBold = boldTagPattern.test(tagName) || hasClass(element, 'caption');
  return safeHtml`<${tag}${attributes}>${isBold ? safeHtml`<strong>${children}</strong>` : children}</${tag}>`;
}

/** A card with styles, and the line `Label: value (detail)` without. */
function convertHighlight(card: Element, index: number): SafeHtml {
  const color = index === 0 || hasClass(card, 'answer') ? accentColor : borderColor;
  const lines = listChildren(card).map(line => {
    const children = convertNodes(line.childNodes);
    const content =
      line.tagName === 'dt'
        ? [children, renderFallbackText(': ')]
        : hasClass(line, 'detail')
          ? [renderFallbackText(' ('), children, renderFallbackText(')')]
          : safeHtml`<strong>${children}</strong>`;
    return safeHtml`<span style="display:block;${getStyle(line)}">${content}</span>`;
  });
  const layoutStyle = 'display:inline-block;vertical-align:top;min-width:9em;margin:0.3em 0.6em 0.3em 0;padding:0.5em 0.9em';
  return safeHtml`<div style="${layoutStyle};border:1px solid ${color};border-radius:8px">${lines}</div>`;
}

/** No collapsible element survives, so the content goes in a scroll container. */
function convertDetails({ childNodes }: Element): SafeHtml {
  const style = `${blockStyle};padding:0.2em 0.8em;border:1px solid ${borderColor};border-radius:6px;max-height:11em;overflow:auto`;
  return safeHtml`<div tabindex="0" style="${style};font-size:0.9em">${convertNodes(childNodes)}</div>`;
}

/** A CSS table with styles. Without them it is preformatted text, whose padding aligns the columns. */
function convertTable(table: Element): SafeHtml {
  const rows = listChildren(table).flatMap(section =>
    listChildren(section).map(row => ({ isHeader: section.tagName === 'thead', cells: listChildren(row) })),
  );
  const columnWidths: number[] = [];
  for (const { cells } of rows)
    cells.forEach((cell, column) => {
      const width = getAttribute(cell, 'colspan') ? 0 : getDisplayWidth(getText(cell));
      columnWidths[column] = Math.max(columnWidths[column] ?? 0, width);
    });
  const lines = rows.map(({ isHeader, cells }) => {
    const content = cells.map((cell, column) => convertCell(cell, isHeader, columnWidths[column], column === cells.length - 1));
    const style = `display:table-row;border-bottom:1px solid ${borderColor}`;
    const tag = isHeader ? 'strong' : 'span';
    return safeHtml`<${tag} role="row" style="${style}">${content}${'\n'}</${tag}>`;
  });
  const resetStyle = 'background-color:transparent;color:inherit;font-family:inherit;white-space:normal';
  const tableStyle = 'display:table;border-collapse:collapse;text-align:right;font-variant-numeric:tabular-nums';
  // nbconvert's template sets a monospace font only on `<code>`.
  const code = safeHtml`<code role="table" style="${resetStyle};${tableStyle}">${lines}${'\n'}</code>`;
  return safeHtml`<pre style="margin:0;padding:0;${resetStyle};word-break:normal;overflow-wrap:normal">${code}</pre>`;
}

function convertCell(cell: Element, isHeader: boolean, columnWidth: number, isLast: boolean): SafeHtml {
  const getStyleNumber = (element: Element): string | undefined => /[\d.]+/.exec(getAttribute(element, 'style') ?? '')?.[0];
  const isText = hasClass(cell, 'text') || hasClass(cell, 'across');
  const padding = ' '.repeat(Math.max(0, columnWidth - getDisplayWidth(getText(cell))));
  const shade = getStyleNumber(cell);
  const style = [
    'display:table-cell;padding:0.25em 0.7em',
    isText ? 'text-align:left' : !isHeader && 'white-space:nowrap',
    // A CSS table has no column spans, so a spanning header overflows its cell.
    hasClass(cell, 'across') && 'max-width:0;white-space:nowrap',
    shade && `background-color:rgba(47,134,209,${(0.55 * Number(shade)).toFixed(2)})`,
    hasClass(cell, 'bar') && 'width:8em',
  ];
  const content = hasClass(cell, 'bar')
    ? safeHtml`<span style="display:block;height:0.75em;width:${getStyleNumber(listChildren(cell)[0])}%;background-color:${accentColor}"></span>`
    : [!isText && padding, convertNodes(cell.childNodes), !isLast && [isText && padding, '  ']];
  return safeHtml`<span role="${isHeader ? 'columnheader' : 'cell'}" style="${style.filter(Boolean).join(';')}">${content}</span>`;
}

export function convertToPortableHtml(html: SafeHtml): string {
  return safeHtml`${convertNodes(parseFragment(html.toString()).childNodes)}`.toString();
}
