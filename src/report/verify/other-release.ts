// Compares a report from another release with this release's results, which may differ in rules, fields and layout.
import type { QuestionRecord, ReportRecord } from '../record.js';
import type { VisibleItem } from './visible-content.js';

/** A displayed statistic, and the statistic that this release displays under the same name. */
export interface StatisticPair {
  readonly name: string;
  readonly stored: VisibleItem;
  readonly recomputed: VisibleItem;
}

function parseNumbers(text: string): string[] {
  return text.replace(/,(?=\d{3})/g, '').match(/-?\d+(?:\.\d+)?/g) ?? [];
}

function countDecimals(number: string): number {
  return number.split('.')[1]?.length ?? 0;
}

/** Releases may differ in how many digits they display. */
export function isEqualAfterRounding({ stored, recomputed }: StatisticPair): boolean {
  const expectedNumbers = parseNumbers(recomputed.text);
  return parseNumbers(stored.text).every((actual, index) => {
    const decimals = [actual, expectedNumbers[index]].map(countDecimals);
    const tolerance = decimals[0] === decimals[1] ? 0 : 0.5001 * 10 ** -Math.min(...decimals);
    return Math.abs(Number(actual) - Number(expectedNumbers[index])) <= tolerance;
  });
}

/** Omits each statistic that this release does not display under the same name and with as many numbers. */
export function pairStatistics(
  storedItems: Map<string, VisibleItem>,
  recomputedItems: Map<string, VisibleItem>,
): StatisticPair[] {
  return [...storedItems].flatMap(([name, stored]) => {
    const recomputed = recomputedItems.get(name);
    // A comparison's headline depends on which matchups the release groups together.
    if (!stored.isStatistic || !recomputed || stored.headline?.isComparison) return [];
    const numberCount = parseNumbers(stored.text).length;
    return numberCount > 0 && numberCount === parseNumbers(recomputed.text).length ? { name, stored, recomputed } : [];
  });
}

/** The keys of the embedded statistics of `question` that round to the first number in `text`. */
function findSourceKeys(text: string, question: QuestionRecord): string[] {
  const [number] = parseNumbers(text);
  const scale = text.includes('%') ? 100 : 1;
  const tolerance = (/[<>]/.test(text) ? 1 : 0.5001) * 10 ** -countDecimals(number);
  return question.results.flatMap(values =>
    Object.entries(values).flatMap(([key, value]) =>
      value !== null && Math.abs(scale * value - Number(number)) <= tolerance ? key : [],
    ),
  );
}

/**
 * Whether a headline disagrees with the report's own embedded data. Every release writes both from one value, so a rule
 * correction cannot explain that.
 */
export function contradictsRecord(pair: StatisticPair, storedRecord: ReportRecord, recomputedRecord: ReportRecord): boolean {
  const index = pair.stored.headline?.sectionIndex ?? -1;
  const [stored, recomputed] = [storedRecord.questions[index], recomputedRecord.questions[index]];
  // The headline of a sweep may come from a result that is not embedded.
  if (stored?.results.length !== 1 || !recomputed) return false;
  const isEmbedded = findSourceKeys(pair.recomputed.text, recomputed).some(key => key in stored.results[0]);
  return isEmbedded && findSourceKeys(pair.stored.text, stored).length === 0;
}
