// The shared chart theme. Specs use only vega-lite 5.6 features, because JupyterLab renders with that version.
import type { TopLevelSpec } from 'vega-lite';
import { truncate } from '../format.js';
import { sanitizeLine, wrapText } from '../text-width.js';
import { accentColor, textColor, seriesColors } from './colors.js';

export type Spec = TopLevelSpec;

/** An untyped fragment of a spec. Vega-lite's types do not compose, so the tests compile every chart instead. */
export type SpecFragment = Record<string, unknown>;

/** A chart before the theme and size are applied. */
export interface ChartDefinition {
  readonly title: string;
  readonly subtitle: readonly (string | undefined)[];
  readonly body: SpecFragment;
}

/** Size of the plot area in pixels, excluding axes. */
export const [width, height] = [520, 240];

const [defaultChartWidth, minPlotWidth] = [590, 140];

const guideConfig = {
  labelColor: textColor,
  titleColor: textColor,
  labelFontSize: 12,
  titleFontSize: 12,
  titleFontWeight: 600,
  labelLimit: 0,
};

const config = {
  font: 'system-ui, -apple-system, Segoe UI, Helvetica, Arial, sans-serif',
  background: 'transparent',
  padding: 8,
  view: { stroke: null },
  title: {
    anchor: 'start',
    color: textColor,
    subtitleColor: textColor,
    fontSize: 15,
    subtitleFontSize: 12,
    subtitlePadding: 5,
    offset: 14,
  },
  axis: {
    ...guideConfig,
    titlePadding: 8,
    maxExtent: 400,
    labelPadding: 4,
    domainColor: textColor,
    tickColor: textColor,
    gridColor: textColor,
    gridOpacity: 0.2,
  },
  axisY: { domain: false, ticks: false, labelPadding: 8 },
  legend: guideConfig,
  header: { ...guideConfig, labelFontWeight: 600 },
  scale: { barBandPaddingInner: 0.2 },
  mark: { color: accentColor },
  circle: { opacity: 1 },
  // Only marks with tooltips have ARIA descriptions.
  text: { color: textColor, fontSize: 12, aria: false },
  rule: { color: textColor, aria: false },
  line: { strokeWidth: 2.5, aria: false },
  area: { aria: false },
  range: { category: seriesColors },
};

/** Truncates `text` to `maxLength` characters on one line, without control characters, which SVG forbids. */
export function formatLabel(text: string, maxLength = 44): string {
  return truncate(sanitizeLine(text), maxLength);
}

/** Rounds to 6 significant digits, which keeps specs small and identical across machines. */
export function roundForChart(value: number): number {
  return Number(value.toPrecision(6));
}

/** Fits the plot area to `chartWidth` pixels. Narrow charts stack panels and put legends below. Heatmap cells are not resized. */
function resizeChart(body: SpecFragment, chartWidth: number): SpecFragment {
  const plotSize =
    typeof body.width === 'number' ? { width: Math.max(minPlotWidth, body.width + chartWidth - defaultChartWidth) } : {};
  if (chartWidth >= width) return { ...body, ...plotSize, config };
  const legend = { ...guideConfig, orient: 'bottom', direction: 'vertical' };
  return { ...body, ...plotSize, ...('facet' in body && { columns: 1 }), config: { ...config, legend } };
}

export function createSpec({ title, subtitle, body }: ChartDefinition, chartWidth = defaultChartWidth): Spec {
  const wrapTitle = (text: string, fontSize: number): string[] =>
    wrapText(formatLabel(text, 140), chartWidth / (0.62 * fontSize));
  return {
    $schema: 'https://vega.github.io/schema/vega-lite/v5.json',
    description: formatLabel(title, 140),
    title: { text: wrapTitle(title, 16), subtitle: subtitle.flatMap(line => (line ? wrapTitle(line, 12) : [])) },
    ...resizeChart(body, chartWidth),
  } as unknown as Spec;
}
