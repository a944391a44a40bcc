// Parses BattleScribe XML with SAX into New Recruit's JSON shape: `<selections><selection/></selections>` becomes `selections: [{}]`.
import { SaxesParser } from 'saxes';
import { importLimits } from '../limits.js';
import { FileError } from '../../base/file-error.js';
import { checkImportLimit, sanitizeText } from './text.js';

type XmlNode = Record<string, unknown>;

/** The parts of a document to keep. Other elements are skipped with their contents. */
export interface XmlFilter {
  /** All are kept if this is absent. */
  readonly attributes?: readonly string[];
  isListTag(name: string): boolean;
  /** An element that is kept as `{ $text }` under its own name. */
  readonly textTag?: string;
}

const rosterFilter: XmlFilter = {
  attributes: ['name', 'type', 'typeName', 'number', 'value', 'hidden', 'id', 'entryId', 'to', 'gameSystemName'],
  isListTag: name => /^(forces|selections|profiles|characteristics|rules|categories|costs|associations)$/.test(name),
  textTag: 'description',
};

export function parseXml(text: string, { attributes, isListTag, textTag }: XmlFilter = rosterFilter): unknown {
  const document: XmlNode = {};
  const elementStack: (XmlNode | XmlNode[] | undefined)[] = [];
  let valueCount = 0;
  const countValue = (): void => checkImportLimit(++valueCount, importLimits.values, 'values in a file');
  const parser = new SaxesParser();
  parser.on('error', ({ message }) => {
    const cause = sanitizeText(message.replace(/^\d+:\d+: |\.$/g, ''));
    throw new FileError(`This XML is cut short or damaged at line ${parser.line}: ${cause}. Export or download it again.`);
  });
  parser.on('doctype', () => {
    throw new FileError(
      'This has a DOCTYPE, which no roster has, and its entities are not expanded. Export the list as .rosz or .json.',
    );
  });
  parser.on('attribute', countValue);
  parser.on('opentag', tag => {
    countValue();
    const parent = elementStack.at(-1);
    const presentAttributes = attributes?.filter(name => name in tag.attributes) ?? Object.keys(tag.attributes);
    const createNode = (): XmlNode => Object.fromEntries(presentAttributes.map(name => [name, tag.attributes[name]]));
    let child: XmlNode | XmlNode[] | undefined;
    if (elementStack.length === 0) document[tag.name] = child = createNode();
    else if (Array.isArray(parent)) parent.push((child = createNode()));
    else if (parent && tag.name === textTag) parent[textTag] = child = {};
    else if (parent && isListTag(tag.name)) child = (parent[tag.name] ??= []) as XmlNode[];
    checkImportLimit(elementStack.push(child), importLimits.nesting, 'levels of nesting');
  });
  parser.on('closetag', () => elementStack.pop());
  const addText = (chunk: string): void => {
    const node = elementStack.at(-1);
    if (node && !Array.isArray(node) && chunk.trim()) node.$text = `${(node.$text as string | undefined) ?? ''}${chunk}`;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.write(text).close();
  return document;
}
