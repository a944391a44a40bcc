// Encoding channels for axes, legends and tooltips. User text goes only into data values and titles, never into
// field names or expressions.
import { roundUpStep } from '../bins.js';
import { capitalize, type Format } from '../format.js';
import { formatLabel, type SpecFragment } from './theme.js';

const maxLineLength = 24;

/** Replaces the leading and trailing words that all `names` share with an ellipsis. */
function elideCommonWords(names: readonly string[]): string[] {
  const wordLists = names.map(name => name.split(' '));
  const minWordCount = Math.min(...wordLists.map(({ length }) => length));
  const isCommonWord = (wordIndex: number): boolean =>
    wordLists.every(words => words.at(wordIndex) === wordLists[0].at(wordIndex));
  let [prefixLength, suffixLength] = [0, 0];
  while (names.length > 1 && prefixLength < minWordCount - 1 && isCommonWord(prefixLength)) prefixLength++;
  while (names.length > 1 && prefixLength + suffixLength < minWordCount - 1 && isCommonWord(-1 - suffixLength)) suffixLength++;
  return wordLists.map(
    words =>
      `${prefixLength ? '… ' : ''}${words.slice(prefixLength, words.length - suffixLength).join(' ')}${suffixLength ? ' …' : ''}`,
  );
}

/** Maps each name to a truncated label. Labels that collide are numbered, because a scale merges equal labels. */
export function createUniqueLabels(names: readonly string[]): Map<string, string> {
  const uniqueNames = [...new Set(names)];
  const labels = (uniqueNames.some(name => formatLabel(name) !== name) ? elideCommonWords(uniqueNames) : uniqueNames).map(name =>
    formatLabel(name),
  );
  const hasCollision = new Set(labels).size < labels.length;
  // Vega indexes plain objects by category, so a label must not be an Object.prototype key such as `constructor`.
  const avoidPrototypeKey = (text: string): string => (text in {} ? `${text} ` : text);
  return new Map(uniqueNames.map((name, i) => [name, hasCollision ? `${i + 1}. ${labels[i]}` : avoidPrototypeKey(labels[i])]));
}

/** Sanitizes a title: vega-lite embeds it in expressions, and tooltips treat the keys `image` and `title` specially. */
export function formatChannelTitle(text: string | undefined): string | null {
  return text === undefined ? null : capitalize(formatLabel(text.replace(/["\\]/g, ''), 60));
}

/** Adds a tooltip to each mark, and the same text as its ARIA description for screen readers and static pages. */
export function addTooltips(
  rows: readonly SpecFragment[],
  titles: Readonly<Record<string, string | undefined>>,
): { data: { values: SpecFragment[] }; tooltipChannels: SpecFragment } {
  const tooltip = Object.entries(titles)
    .filter(([field, title]) => title && rows.some(row => field in row))
    .map(([field, title]) => ({ field, type: 'nominal', title: formatChannelTitle(title) }));
  const formatDescription = (row: SpecFragment): string =>
    tooltip.flatMap(({ field, title }) => (field in row ? `${title}: ${row[field]}` : [])).join('; ');
  return {
    data: { values: rows.map(row => ({ ...row, tip: formatDescription(row) })) },
    tooltipChannels: { tooltip, description: { field: 'tip' } },
  };
}

export function getAxisFormat(format: Format): string {
  return format === 'percent' || format === 'percentGain' ? '~%' : ',~r';
}

/** Multiples of a round integer step from `min` to `max`. Vega's `tickMinStep` still allows halves on a short axis. */
export function getIntegerTicks(min: number, max: number, maxTickCount = 12): number[] {
  const step = roundUpStep((max - min + 1) / maxTickCount);
  const firstIndex = Math.ceil(min / step);
  return Array.from({ length: Math.floor(max / step) - firstIndex + 1 }, (_, index) => (firstIndex + index) * step);
}

/** With `useFullDomain`, a probability axis spans 0 to 100% whatever the data. `maxValue` bounds the ticks of a count. */
export function createValueChannel(
  field: string,
  title: string,
  format: Format,
  useFullDomain = true,
  maxValue = 1,
): SpecFragment {
  const axis = {
    tickCount: 5,
    labelFlush: false,
    labelSeparation: 6,
    format: getAxisFormat(format),
    ...(format === 'count' && { values: getIntegerTicks(0, maxValue, 6) }),
  };
  return {
    field,
    type: 'quantitative',
    title: formatChannelTitle(title),
    axis,
    ...(useFullDomain && format === 'percent' && { scale: { domain: [0, 1] } }),
  };
}

/** Returns a nominal axis that keeps the order of the data. */
export function createNameChannel(field: string, title?: string, axis: SpecFragment = {}): SpecFragment {
  return { ...createSeriesChannel(field, title), axis };
}

/** Axis properties that break a label of more than `maxLineLength` characters into two lines, after a space or an underscore. */
export function createWrappedLabelAxis(labels: Iterable<string>, isVertical: boolean): SpecFragment {
  if ([...labels].every(({ length }) => length <= maxLineLength)) return {};
  const breakIndex = `lastindexof(replace(slice(datum.value, 0, ${maxLineLength + 1}), /_/g, ' '), ' ') + 1`;
  const isWrapped = `length(datum.value) > ${maxLineLength} && ${breakIndex} > 0`;
  return {
    labelExpr: `${isWrapped} ? [trim(slice(datum.value, 0, ${breakIndex})), slice(datum.value, ${breakIndex})] : datum.value`,
    labelLineHeight: 12,
    labelOffset: { expr: `${isWrapped} ? ${isVertical ? -6 : -10} : 0` },
  };
}

export function createSeriesChannel(field: string, title?: string): SpecFragment {
  return { field, type: 'nominal', sort: null, title: formatChannelTitle(title) };
}

/** An axis from `low` to `high` with integer ticks only within `outcomeRange`, so that its padding has none. */
export function createCountChannel(
  field: string,
  title: string,
  low: number,
  high: number,
  outcomeRange: [number, number],
): SpecFragment {
  return {
    field,
    type: 'quantitative',
    title: formatChannelTitle(title),
    axis: { format: ',d', grid: false, values: getIntegerTicks(...outcomeRange), labelFlush: false, labelSeparation: 6 },
    scale: { domain: [low, high], nice: false, zero: false },
  };
}
