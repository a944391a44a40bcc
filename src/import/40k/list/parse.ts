// Parses the text of an army list into a header and units. Indentation is often lost in pasting, so a unit's lines stay a flat sequence.
import { checkImportLimit, sanitizeText } from '../../io/text.js';
import { importLimits } from '../../limits.js';

/** One line under a unit, without its bullet: a model, wargear or an enhancement. */
export interface ListEntry {
  readonly line: number;
  readonly text: string;
  /** The column at which `text` starts. */
  readonly column: number;
}

/** A reference to another unit by name, as in `Leading Boyz[2]`. */
export interface UnitReference {
  readonly line: number;
  readonly name: string;
  /** One-based, among the units of that name. */
  readonly occurrence?: number;
}

export interface ListUnit {
  readonly line: number;
  readonly name: string;
  readonly points: number;
  readonly modelCount?: number;
  readonly entries: ListEntry[];
  /** The line number of the `Attached unit` heading that the unit is under. */
  readonly attachmentGroup?: number;
  role?: 'leader' | 'bodyguard';
  bodyguard?: UnitReference;
  readonly leaders: UnitReference[];
}

export interface ArmyList {
  /** Empty if the list has no title. */
  readonly title: string;
  /** The lines before the first unit, and the exporter's footer. */
  readonly headerLines: readonly string[];
  /** The header's lines that have the form of a unit. A title with a cost is one. */
  readonly headerUnits: readonly ListUnit[];
  readonly units: readonly ListUnit[];
}

const pointsPattern = /[([]\s?(\d{1,3}(?:[,.'’ ]\d{3})|\d{1,5})\s?(?:pts?|points?|punkte)\s?[)\]]/i;
const bulletPattern = /^[\s•◦·▪‣○●*>─–-]*/;
const battleSizePattern =
  /^(battle size\b|(combat patrol|incursion|strike force|onslaught|einsatzverband|force de frappe) [([]\d)/i;
export const detachmentPointsPattern = /\(\d ?(detachment points?|DP|kontingentspunkte?|points? de détachement)\)/i;
const footerPattern = /^(exported|created|exporté|exportiert) (with|avec|mit)\b|^1[01]th edition$/i;
const attachmentHeadingPattern = /^(attached unit|angeschlossene einheit|unité(?: attachée)?) \w{1,2}\b/i;
const sectionPattern =
  /^(#|\+\+|(attached units|(epic )?heroe?s?|characters?|battleline|dedicated transports?|other datasheets|allied units|infantry|mounted|beasts?|monsters?|vehicles?|swarms?|fortifications?):?$)/i;

function isSectionHeading(text: string): boolean {
  return sectionPattern.test(text) || /^[\p{Lu} ]{5,}$/u.test(text);
}

interface SourceLine extends ListEntry {
  readonly hasBullet: boolean;
}

function splitLines(text: string): SourceLine[] {
  checkImportLimit(text.trimEnd().length, importLimits.listLength, 'characters in an army list');
  const lines = text.trimEnd().split(/\r\n?|[\n\u2028]/);
  return lines.flatMap((rawLine, index) => {
    checkImportLimit(rawLine.length, importLimits.listLineLength, `characters in line ${index + 1} of an army list`);
    const [prefix] = bulletPattern.exec(rawLine)!;
    const content = sanitizeText(rawLine.slice(prefix.length).replace(/\*\*|```\w*|─+|https?:\/\/\S+/g, ''), Infinity);
    const isFootnote = /^\* (this|these) datasheet/i.test(rawLine.trim());
    if (isFootnote || !/[\p{L}\d]/u.test(content)) return [];
    return { line: index + 1, text: content, column: prefix.length, hasBullet: /[^\s*>─]|\* /.test(prefix) };
  });
}

function isUnitLine({ text, hasBullet }: SourceLine): boolean {
  if (hasBullet || !pointsPattern.test(text)) return false;
  return !/^(enhancements?:|[#+&]|total\b)/i.test(text) && !battleSizePattern.test(text) && !attachmentHeadingPattern.test(text);
}

/** Whether `text` has a line in the form of a unit with its cost. */
export function isArmyList(text: string): boolean {
  return pointsPattern.test(text.slice(0, 20_000));
}

function parseUnitLine({ line, text }: SourceLine, attachmentGroup: number | undefined): ListUnit {
  const { 0: cost, 1: digits, index } = pointsPattern.exec(text)!;
  const [, prefix, name, suffix] = /^(?:\w+\d: ?|\[\w+\] )?(?:(\d{1,4}) ?[x×] )?(.*?)(?: [x×](\d{1,4}))?$/.exec(
    text.slice(0, index).trim(),
  )!;
  const count = prefix ?? suffix;
  const inlineText = /^ ?: ?(.+)/.exec(text.slice(index + cost.length))?.[1];
  return {
    line,
    name,
    points: Number(digits.replace(/\D/g, '')),
    modelCount: count === undefined ? undefined : Number(count),
    entries: inlineText ? [{ line, text: inlineText, column: Infinity }] : [],
    attachmentGroup,
    leaders: [],
  };
}

function parseReference(line: number, text: string): UnitReference {
  const [, name, occurrence] = /^(.*?) ?(?:\[(\d{1,3})\])?$/.exec(text.trim())!;
  return { line, name, occurrence: occurrence === undefined ? undefined : Number(occurrence) };
}

function addUnitLine(unit: ListUnit, entry: ListEntry): void {
  const { line, text } = entry;
  const role = /^(?:attached as|angeschlossen als|attachée? en tant que) ?: ?(.*)/i.exec(text)?.[1];
  const bodyguardName = /^(?:leading|supporting):? (.+)/i.exec(text)?.[1];
  const leaderNames = /^attached to:? (.+)/i.exec(text)?.[1];
  if (role !== undefined) unit.role = /^(bodyguard|leibw|gardes? du corps)/i.test(role) ? 'bodyguard' : 'leader';
  else if (bodyguardName) unit.bodyguard = parseReference(line, bodyguardName);
  else if (leaderNames) unit.leaders.push(...leaderNames.split(',').map(name => parseReference(line, name)));
  else checkImportLimit(unit.entries.push(entry), importLimits.listEntries, `lines under the unit at line ${unit.line}`);
}

/** The title also has a cost, so the units start after it, and after the battle size or the detachments if the list has them. */
function findBodyStart(lines: readonly SourceLine[]): number {
  const markerIndex = lines.findIndex(({ text }) => battleSizePattern.test(text) || detachmentPointsPattern.test(text));
  const titleIndex = lines.findIndex(({ text }) => !footerPattern.test(text));
  const headerEnd = Math.max(titleIndex, markerIndex);
  return lines.findIndex((line, index) => index > headerEnd && (isUnitLine(line) || attachmentHeadingPattern.test(line.text)));
}

export function parseList(text: string): ArmyList {
  const lines = splitLines(text);
  const bodyStart = findBodyStart(lines);
  const header = lines.slice(0, bodyStart < 0 ? undefined : bodyStart);
  const headerLines = header.map(({ text }) => text);
  const headerUnits = header.filter(isUnitLine).map(line => parseUnitLine(line, undefined));
  checkImportLimit(headerUnits.length, importLimits.listUnits, 'units in an army list');
  const titleLine = headerLines.find(line => !footerPattern.test(line)) ?? '';
  const units: ListUnit[] = [];
  let attachmentGroup: number | undefined;
  let hasFooter = false;
  for (const line of bodyStart < 0 ? [] : lines.slice(bodyStart)) {
    if (isUnitLine(line)) {
      checkImportLimit(units.push(parseUnitLine(line, attachmentGroup)), importLimits.listUnits, 'units in an army list');
      hasFooter = false;
    } else if ((hasFooter ||= footerPattern.test(line.text))) headerLines.push(line.text);
    else if (attachmentHeadingPattern.test(line.text)) attachmentGroup = line.line;
    else if (!line.hasBullet && isSectionHeading(line.text)) attachmentGroup = undefined;
    else if (units.length > 0) addUnitLine(units.at(-1)!, line);
  }
  const title = titleLine.startsWith('+') ? '' : titleLine.split(pointsPattern)[0].replace(/[ -]+$/, '');
  return { title, headerLines, headerUnits, units };
}
