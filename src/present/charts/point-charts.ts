// Bar, column and line charts of scalar values, each with an optional interval.
import type { Interval } from '../../probability/statistics.js';
import { formatCompact, formatInterval, formatValue, type Format } from '../format.js';
import { accentColor, secondaryColor, threeCategoryColors } from './colors.js';
import {
  formatChannelTitle,
  getIntegerTicks,
  createUniqueLabels,
  createNameChannel,
  createSeriesChannel,
  createValueChannel,
  createWrappedLabelAxis,
  addTooltips,
} from './channels.js';
import { roundForChart, height, width, type SpecFragment } from './theme.js';

const valueLabelWidth = 36;

export interface Point {
  readonly name: string;
  readonly series?: string;
  readonly value: number;
  readonly spread?: Interval;
}

export interface PointSet {
  readonly points: readonly Point[];
  readonly format: Format;
  /** The format of `spread` if it differs from `format`, as for the integer quartiles of a mean. */
  readonly spreadFormat?: Format;
  readonly titles: { readonly name: string; readonly value: string; readonly series?: string; readonly spread?: string };
}

/** The data rows and channels that all chart types in this file share. */
interface PreparedData {
  readonly data: { readonly values: SpecFragment[] };
  /** Channels of the primary mark: the tooltip, plus color if there are multiple series. */
  readonly markChannels: SpecFragment;
  readonly hasMultipleSeries: boolean;
  readonly hasSpread: boolean;
  createValueEncoding(field: string): SpecFragment;
}

/** Returns a layer of value labels above `count` vertical marks, or no layer if the labels would overlap. */
function createValueLabels(y: SpecFragment, dy: number, count: number): SpecFragment[] {
  const text = { condition: { test: `width >= ${valueLabelWidth * count}`, field: 'brief' }, value: '' };
  return valueLabelWidth * count <= width ? [{ mark: { type: 'text', dy }, encoding: { y, text } }] : [];
}

function prepareData({ points, format, spreadFormat = format, titles }: PointSet, isVertical: boolean): PreparedData {
  const names = createUniqueLabels(points.map(({ name }) => name));
  const series = createUniqueLabels(points.map(point => point.series ?? ''));
  const hasMultipleSeries = series.size > 1;
  const rows = points.map(({ name, series: seriesName = '', value, spread }, order) => ({
    name: names.get(name),
    ...(hasMultipleSeries && { series: series.get(seriesName), order }),
    value: roundForChart(value),
    end: roundForChart(Math.max(0, value, spread?.[1] ?? 0)),
    brief: formatCompact(value, format),
    text: formatValue(value, format),
    ...(spread && {
      low: roundForChart(spread[0]),
      high: roundForChart(spread[1]),
      spread: formatInterval(spread, spreadFormat),
    }),
  }));
  const maxValue = Math.max(...rows.map(({ end }) => end));
  const tooltipTitles = { name: titles.name, series: titles.series ?? 'Of', text: titles.value, spread: titles.spread };
  const { data, tooltipChannels } = addTooltips(rows, tooltipTitles);
  return {
    data,
    markChannels: {
      ...tooltipChannels,
      ...(hasMultipleSeries && {
        color: {
          ...createSeriesChannel('series', titles.series),
          legend: isVertical ? {} : createBottomLegend([...series.values()]),
        },
      }),
    },
    hasMultipleSeries,
    hasSpread: points.some(({ spread }) => spread),
    // Vertical charts with all probabilities at or below 0.5 fit the axis to the data, so that their shape is visible.
    createValueEncoding: field =>
      createValueChannel(field, titles.value, format, !isVertical || points.some(({ value }) => value > 0.5), maxValue),
  };
}

/** Horizontal bar charts put the legend at the bottom, because value labels occupy the right side. */
function createBottomLegend(labels: readonly string[]): SpecFragment {
  const characterCount = labels.join('    ').length;
  return { orient: 'bottom', direction: characterCount > 50 ? 'vertical' : 'horizontal' };
}

function createRowChannel(rows: readonly SpecFragment[]): SpecFragment {
  return createNameChannel(
    'name',
    undefined,
    createWrappedLabelAxis(
      rows.map(({ name }) => name as string),
      true,
    ),
  );
}

/** Horizontal bars with value labels. With intervals the labels form a column, so they are not misread as upper bounds. */
export function createBarChart(pointSet: PointSet): SpecFragment {
  const { data, markChannels, hasMultipleSeries, hasSpread, createValueEncoding } = prepareData(pointSet, false);
  const spread = {
    mark: { type: 'rule', strokeWidth: 2, ...(!hasMultipleSeries && { color: secondaryColor }) },
    encoding: { x: createValueEncoding('low'), x2: { field: 'high' } },
  };
  const labelLayer = {
    mark: { type: 'text', align: 'left', dx: hasSpread ? 12 : 6 },
    encoding: { x: hasSpread ? { value: 'width' } : createValueEncoding('end'), text: { field: 'brief' } },
  };
  return {
    width: width - 100,
    height: { step: hasMultipleSeries ? 16 : 28 },
    data,
    encoding: { y: createRowChannel(data.values), ...(hasMultipleSeries && { yOffset: { field: 'series', sort: null } }) },
    layer: [
      { mark: 'bar', encoding: { x: createValueEncoding('value'), ...markChannels } },
      ...(hasSpread ? [spread] : []),
      labelLayer,
    ],
  };
}

/** One horizontal bar per name, stacked by series. */
export function createStackedBarChart(pointSet: PointSet): SpecFragment {
  const { data, markChannels, hasMultipleSeries, createValueEncoding } = prepareData(pointSet, false);
  const meanTotal =
    pointSet.points.reduce((sum, point) => sum + point.value, 0) / new Set(pointSet.points.map(({ name }) => name)).size;
  const x = { ...createValueEncoding('value'), stack: 'zero' };
  const hasThreeSeries = new Set(pointSet.points.map(({ series }) => series)).size === 3;
  const colorOverride = hasThreeSeries && {
    color: { ...(markChannels.color as SpecFragment), scale: { range: threeCategoryColors } },
  };
  const text = {
    condition: { test: `datum.value * width > ${roundForChart(meanTotal * valueLabelWidth)}`, field: 'brief' },
    value: '',
  };
  return {
    width: width - 100,
    height: { step: 36 },
    data,
    encoding: { y: createRowChannel(data.values), ...(hasMultipleSeries && { order: { field: 'order' } }) },
    layer: [
      { mark: 'bar', encoding: { x, ...markChannels, ...colorOverride } },
      { mark: { type: 'text', color: '#000', fontWeight: 600 }, encoding: { x: { ...x, bandPosition: 0.5 }, text } },
    ],
  };
}

function createCategoryAxis({ points, titles }: PointSet): SpecFragment {
  const names = [...new Set(points.map(({ name }) => name))];
  const maxNameLength = Math.max(...names.map(({ length }) => length));
  const rotateLabels = maxNameLength > 6 && names.length * maxNameLength > 70;
  // Slanted labels need about 22 pixels each, and vertical ones 12.
  const labelAngle = !rotateLabels ? 0 : names.length > 12 ? -90 : -35;
  const axis = { labelAngle, labelOverlap: labelAngle !== -35, labelSeparation: rotateLabels ? 0 : 6, ticks: names.length <= 40 };
  return createNameChannel('name', titles.name, axis);
}

/** Vertical bars, for numeric categories. */
export function createColumnChart(pointSet: PointSet): SpecFragment {
  const { data, markChannels, hasMultipleSeries, hasSpread, createValueEncoding } = prepareData(pointSet, true);
  const spread = { mark: { type: 'rule', strokeWidth: 2 }, encoding: { y: createValueEncoding('low'), y2: { field: 'high' } } };

  return {
    width,
    height,
    data,
    encoding: { x: createCategoryAxis(pointSet), ...(hasMultipleSeries && { xOffset: { field: 'series', sort: null } }) },
    layer: [
      { mark: 'bar', encoding: { y: createValueEncoding('value'), ...markChannels } },
      ...(hasSpread ? [spread] : []),
      ...createValueLabels(createValueEncoding('end'), -8, pointSet.points.length),
    ],
  };
}

/** With `xByName`, the x axis is quantitative, so that unevenly spaced values keep the correct slope. */
export function createLineChart(pointSet: PointSet, xByName?: ReadonlyMap<string, number>): SpecFragment {
  const { data, markChannels, hasMultipleSeries, hasSpread, createValueEncoding } = prepareData(pointSet, true);
  const values = data.values.map((row, i) => (xByName ? { ...row, place: xByName.get(pointSet.points[i].name) } : row));
  const positions = [...(xByName?.values() ?? [])];
  const ticks = xByName &&
    positions.every(Number.isInteger) && { values: getIntegerTicks(Math.min(...positions), Math.max(...positions)) };
  const numericAxis = {
    field: 'place',
    type: 'quantitative',
    title: formatChannelTitle(pointSet.titles.name),
    scale: { zero: false, nice: false },
    axis: { grid: false, format: ',~r', ...ticks },
  };
  const band = {
    mark: { type: 'area', opacity: 0.2, color: accentColor },
    encoding: { y: createValueEncoding('low'), y2: { field: 'high' } },
  };

  return {
    width,
    height,
    data: { values },
    encoding: { x: xByName ? numericAxis : createCategoryAxis(pointSet) },
    layer: [
      ...(hasSpread && !hasMultipleSeries ? [band] : []),
      { mark: 'line', encoding: { y: createValueEncoding('value'), ...(hasMultipleSeries && { color: markChannels.color }) } },
      {
        mark: { type: 'circle', size: values.length > 60 ? 14 : 50 },
        encoding: { y: createValueEncoding('value'), ...markChannels },
      },
      ...(hasMultipleSeries || xByName ? [] : createValueLabels(createValueEncoding('value'), -13, values.length)),
    ],
  };
}
