// Renders a chart as a standalone SVG or PNG file.
import type { Chart } from '../present/charts/index.js';
import { textColor } from '../present/charts/colors.js';
import { renderSvg } from '../present/svg.js';

/** A standalone image cannot inherit page colors, so it uses a white background and dark text. */
export function renderSvgFile({ spec }: Chart): string {
  return `${renderSvg({ ...spec, background: 'white' }).replace(new RegExp(`(<text [^>]*fill=")${textColor}`, 'g'), '$1#2b313a')}\n`;
}

/** Renders at 2x scale for high-density displays. */
export async function renderPngFile(chart: Chart): Promise<Uint8Array> {
  const { Resvg } = await import('@resvg/resvg-js');
  // resvg silently omits all text if no font is installed.
  const fontProbe = new Resvg('<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><text y="15">0</text></svg>');
  if (!fontProbe.render().pixels.some(Boolean))
    throw new Error(
      'This computer has no fonts to draw the chart with. Install one (such as DejaVu Sans), or write an .svg file.',
    );
  return new Resvg(renderSvgFile(chart), { fitTo: { mode: 'zoom', value: 2 } }).render().asPng();
}
