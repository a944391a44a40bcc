// Renders a spec to SVG without a browser. The only module that imports vega, which is large: load it lazily.
import * as vega from 'vega';
import { compile } from 'vega-lite';
import type { Spec } from './charts/theme.js';

/** Exports of vega that its type declarations omit. */
interface VegaInternals {
  textMetrics: { width(item: { fontSize?: number; fontWeight?: unknown }, text: unknown): number };
  SVGStringRenderer: new () => {
    initialize(element: null, width: number, height: number, origin: number[]): unknown;
    background(color: string): unknown;
    render(scene: unknown): { svg(): string };
  };
}

const { textMetrics, SVGStringRenderer } = vega as unknown as VegaInternals;

/** Estimates text width in pixels by character class. Vega's fallback without a canvas overestimates it. */
const estimateTextWidth: VegaInternals['textMetrics']['width'] = ({ fontSize = 11, fontWeight }, text) => {
  let widthInEms = 0;
  for (const character of String(text ?? ''))
    widthInEms += /[ .,:;'|()ijlftr-]/.test(character) ? 0.38 : /[mwMW%]|[^ -~]/.test(character) ? 1 : 0.66;
  return widthInEms * fontSize * (fontWeight ? 1.08 : 1);
};

/** Synchronous, because a notebook attaches asynchronous output to the wrong cell. */
export function renderSvg(spec: Spec): string {
  const originalWidthFunction = textMetrics.width;
  textMetrics.width = estimateTextWidth;
  vega.resetSVGDefIds();
  const view = new vega.View(vega.parse(compile(spec).spec), { renderer: 'none' });
  try {
    view.run();
    const { left, right, top, bottom } = view.padding() as Record<string, number>;
    const { _viewWidth: width, _viewHeight: height } = view as unknown as Record<string, number>;
    const [x, y] = view.origin();
    const renderer = new SVGStringRenderer();
    renderer.initialize(null, width + left + right, height + top + bottom, [x + left, y + top]);
    renderer.background(view.background());
    return renderer.render((view.scenegraph() as unknown as { root: unknown }).root).svg();
  } finally {
    view.finalize();
    textMetrics.width = originalWidthFunction;
  }
}
