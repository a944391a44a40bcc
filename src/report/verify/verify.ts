// Recomputes a report from its embedded script, and compares the file with a freshly rendered one.
import { sanitizeText, WcalcError, type Diagnostic } from '../../base/diagnostic.js';
import { truncate } from '../../present/format.js';
import { version, type Block, type Plan } from '../../language/index.js';
import { checkReportSize } from '../contents.js';
import { renderPage } from '../html.js';
import { pruneImports } from '../prune-imports.js';
import { engineId, createReportRecord, type PageBundle, type ReportRecord } from '../record.js';
import { planScript } from '../portable-script.js';
import { getAttribute, findDescendants, parseHtml, getTextContent, type Element } from './html-parser.js';
import { contradictsRecord, isEqualAfterRounding, pairStatistics } from './other-release.js';
import { extractVisibleItems, type VisibleItem } from './visible-content.js';
import { readRecord } from './read-record.js';

export interface VerifyOptions {
  readonly engine: PageBundle;
  runPlan(plan: Plan): Block[] | Promise<Block[]>;
  /** The verifying release; defaults to the current version. */
  readonly release?: string;
}

export interface VerificationResult {
  readonly record: ReportRecord;
  /** Verification fails if this is not empty. */
  readonly differences: readonly string[];
  /** Only for another release's report: how many of its displayed statistics could be compared. */
  readonly partialCoverage?: { readonly comparedCount: number; readonly visibleCount: number };
  /** Only for another release's report: statistics that this release computes differently. */
  readonly changes?: readonly string[];
  /** Only for another release's report: why this release rejects its script. No statistic was checked. */
  readonly diagnostics?: readonly Diagnostic[];
}

const firstRelease = '0.1.0';

export async function verifyReport(
  file: string,
  { engine, runPlan, release = version }: VerifyOptions,
): Promise<VerificationResult> {
  // Normalize line endings, which Git and editors may change and browsers ignore.
  const html = file.replace(/\r\n?/g, '\n');
  const page = parseHtml(html);
  const record = readRecord(page);
  const isReleased = record.version.localeCompare(firstRelease, 'en', { numeric: true }) >= 0;
  if (isReleased && record.version !== release) return verifyOtherRelease(page, record, runPlan);
  const contents = { script: record, edited: record.edited, blocks: await runPlan(checkReportSize(planScript(record))) };
  const recordDifferences = compareRecords(record, createReportRecord(contents), false);

  const engineElement = findDescendants(page, 'script').find(script => getAttribute(script, 'id') === engineId);
  const expected = renderPage(
    contents,
    engineElement && { ...engine, playground: getAttribute(engineElement, 'data-playground') !== undefined },
    record,
  );
  const line = findFirstDifferentLine(html, expected);
  if (line === undefined) return { record, differences: recordDifferences };

  const expectedPage = parseHtml(expected);
  const [actualItems, expectedItems] = [extractVisibleItems(page), extractVisibleItems(expectedPage)];
  const names = [...new Set([...actualItems.keys(), ...expectedItems.keys()])].filter(
    name => actualItems.get(name)?.text !== expectedItems.get(name)?.text,
  );
  const visibleDifferences = names.map(name => describeDifference(name, actualItems.get(name), expectedItems.get(name)));
  const pageDifferences =
    visibleDifferences.length > 0
      ? visibleDifferences
      : [`${describeDifferingPart(page, expectedPage)} from what wcalc writes, first at line ${line}.`];
  return { record, differences: [...recordDifferences, ...pageDifferences] };
}

async function verifyOtherRelease(
  page: Element,
  record: ReportRecord,
  runPlan: VerifyOptions['runPlan'],
): Promise<VerificationResult> {
  let blocks: Block[];
  try {
    blocks = await runPlan(checkReportSize(planStoredScript(record)));
  } catch (error) {
    if (!(error instanceof WcalcError)) throw error;
    return { record, differences: [], diagnostics: error.diagnostics };
  }
  const contents = { script: record, edited: record.edited, blocks };
  const recomputedRecord = createReportRecord(contents);
  const storedItems = extractVisibleItems(page);
  const pairs = pairStatistics(storedItems, extractVisibleItems(parseHtml(renderPage(contents, undefined, record))));

  const differences = pairs
    .filter(pair => contradictsRecord(pair, record, recomputedRecord))
    .map(({ name, stored }) => `${name}: the page shows "${truncate(stored.text, 90)}", but its embedded data does not.`);
  if (record.questions.length !== recomputedRecord.questions.length)
    differences.push('The embedded data and the script differ in their number of matchups and rolls.');
  const listing = sanitizeText(record.source).replace(/\s+/g, ' ').trim();
  if (![...storedItems.values()].some(({ text }) => text === listing))
    differences.push('The script that the page shows differs from the embedded script.');

  const changes = [
    ...pairs.filter(pair => !isEqualAfterRounding(pair)).map(pair => describeDifference(pair.name, pair.stored, pair.recomputed)),
    ...compareRecords(record, recomputedRecord, true),
  ];
  const visibleCount = [...storedItems.values()].filter(({ isStatistic }) => isStatistic).length;
  return { record, differences, changes, partialCoverage: { comparedCount: pairs.length, visibleCount } };
}

/** Reports of 0.1.0 embed whole imports, where an unused definition may since have become an error. */
function planStoredScript(record: ReportRecord): Plan {
  try {
    return planScript(record);
  } catch (error) {
    if (!(error instanceof WcalcError)) throw error;
    return planScript(pruneImports(record));
  }
}

/** With `sharedKeysOnly`, a statistic that only one of the records has is skipped. */
function compareRecords(stored: ReportRecord, recomputed: ReportRecord, sharedKeysOnly: boolean): string[] {
  const flattenRecord = ({ questions }: ReportRecord): Map<string, string | number | null> =>
    new Map(
      questions.flatMap(({ ruleset, seeds, results }, questionIndex): [string, string | number | null][] => [
        [`Result ${questionIndex + 1}, ruleset`, ruleset],
        [`Result ${questionIndex + 1}, seeds`, seeds.join(' ') || 'none'],
        ...results.flatMap((values, resultIndex) =>
          Object.entries(values).map(([name, value]): [string, number | null] => [
            `Result ${questionIndex + 1}${results.length > 1 ? `.${resultIndex + 1}` : ''}, ${name}`,
            value,
          ]),
        ),
      ]),
    );
  const [actualValues, expectedValues] = [flattenRecord(stored), flattenRecord(recomputed)];
  return [...new Set([...actualValues.keys(), ...expectedValues.keys()])].flatMap(name => {
    const [a, b] = [actualValues.get(name), expectedValues.get(name)];
    if (sharedKeysOnly && (a === undefined || b === undefined)) return [];
    const isEqual =
      typeof a === 'number' && typeof b === 'number' ? Math.abs(a - b) <= 1e-10 * Math.max(1, Math.abs(b)) : a === b;
    return isEqual ? [] : `${name}: the embedded data has ${a ?? 'nothing'}, but the script gives ${b ?? 'nothing'}.`;
  });
}

function findFirstDifferentLine(html: string, expected: string): number | undefined {
  const [lines, expectedLines] = [html, expected].map(text => text.trimEnd().split('\n'));
  for (let i = 0; i < Math.max(lines.length, expectedLines.length); i++) if (lines[i] !== expectedLines[i]) return i + 1;
  return undefined;
}

function describeDifferingPart(page: Element, expected: Element): string {
  const differsInTag = (tag: string): boolean =>
    findDescendants(page, tag).map(getTextContent).join() !== findDescendants(expected, tag).map(getTextContent).join();
  return differsInTag('style')
    ? "The page's styles differ"
    : differsInTag('script')
      ? "The page's code differs"
      : "The page's markup differs";
}

function describeDifference(name: string, actual: VisibleItem | undefined, expected: VisibleItem | undefined): string {
  let mismatchOffset = 0;
  while (
    actual &&
    expected &&
    mismatchOffset < actual.text.length &&
    actual.text[mismatchOffset] === expected.text[mismatchOffset]
  )
    mismatchOffset++;
  const formatExcerpt = (item?: VisibleItem): string =>
    item ? `"${truncate(mismatchOffset > 60 ? `…${item.text.slice(mismatchOffset - 30)}` : item.text, 90)}"` : 'nothing';
  return `${truncate(name, 150)}: the page shows ${formatExcerpt(actual)}, but the script gives ${formatExcerpt(expected)}.`;
}
