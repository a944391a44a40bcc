import { accentColor, textColor } from './charts/colors.js';

/**
 * Text inherits the page color and other colors are translucent, so one style sheet serves light and dark themes.
 * The doubled class raises specificity above Jupyter's table rules. Put a chart's SVG inside `.wcalc-chart`.
 */
export const resultStyles: string = `
.wcalc { --line: #8884; --surface: var(--card, var(--jp-layout-color0, var(--vscode-editor-background, Canvas))); line-height: 1.45; overflow-wrap: anywhere; }
.wcalc.wcalc p, .wcalc.wcalc dl { margin: .4em 0; }
.wcalc.wcalc .wcalc-title { font-size: 1.9em; line-height: 1.2; margin: .4em 0; }
.wcalc.wcalc .wcalc-label { font-size: 1.3em; margin: .5em 0 .3em; }
.wcalc .wcalc-matchup { font: .92em/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
.wcalc.wcalc p.wcalc-matchup { padding: .5em .8em; border-radius: 6px; background: #8882; }
.wcalc .wcalc-basis, .wcalc .wcalc-remark, .wcalc summary { font-size: .88em; opacity: .75; }
.wcalc.wcalc .wcalc-idle { padding: .2em .8em; border-left: 3px solid #e08a00; background: #e08a001a; font-size: .92em; }
.wcalc.wcalc p.wcalc-abilities { margin: .2em 0; padding: .1em .8em; border-left: 3px solid var(--line); font-size: .92em; }
.wcalc.wcalc p.wcalc-applied { border-color: #1c9a6c; }
.wcalc.wcalc p.wcalc-unsupported { padding-block: .3em; border-color: #e0483e; background: #e0483e26; }
.wcalc:has(> .wcalc-unsupported) > .wcalc-highlights > div { border: 1px dashed #e0483e; }
.wcalc.wcalc dt, .wcalc.wcalc dd { float: none; width: auto; margin: 0; padding: 0; font-weight: 400; }
.wcalc.wcalc .wcalc-highlights { display: flex; flex-wrap: wrap; gap: .6em; margin: .8em 0; }
.wcalc-highlights > div { display: flex; flex-direction: column; flex: 1 1 10em; max-width: 22em; padding: .55em .9em; border: 1px solid var(--line); border-radius: 8px; }
.wcalc-highlights > :first-child, .wcalc-highlights > .wcalc-answer { border-color: ${accentColor}; background: ${accentColor}1a; }
.wcalc-highlights > .wcalc-answer { flex-basis: auto; max-width: 40em; }
.wcalc .wcalc-detail { font-size: .84em; opacity: .75; }
.wcalc.wcalc .wcalc-value { order: -1; font-size: 1.7em; font-weight: 650; line-height: 1.25; }
.wcalc.wcalc .wcalc-sentence { font-size: 1.2em; font-weight: 650; line-height: 1.3; }
.wcalc .wcalc-interval { display: block; font-size: .48em; font-weight: 400; opacity: .8; }
.wcalc-grids { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1em 2.5em; margin: .9em 0; }
.wcalc-grid { max-width: 100%; overflow-x: auto; overflow-wrap: normal; break-inside: avoid; }
.wcalc.wcalc .wcalc-caption { font-weight: 600; }
.wcalc.wcalc table { margin: 0; border: 0; border-collapse: collapse; table-layout: auto; color: inherit; font-size: .92em; font-variant-numeric: tabular-nums; }
.wcalc.wcalc table thead, .wcalc.wcalc table tbody tr:nth-child(n) { border: 0; background: none; }
.wcalc.wcalc th, .wcalc.wcalc td { padding: .28em .7em; border: 0; text-align: right; font-weight: 400; white-space: nowrap; }
.wcalc.wcalc thead th { font-size: .9em; font-weight: 600; vertical-align: bottom; white-space: normal; }
.wcalc.wcalc tbody th, .wcalc.wcalc tbody td { border-top: 1px solid var(--line); }
.wcalc.wcalc .wcalc-text { text-align: left; white-space: normal; }
.wcalc.wcalc .wcalc-across { text-align: left; }
.wcalc-grid > .wcalc-caption { position: sticky; left: 0; }
.wcalc-across > span { position: sticky; left: 10em; }
.wcalc.wcalc .wcalc-wide tr > :first-child { position: sticky; left: 0; min-width: 8em; background: var(--surface); }
.wcalc.wcalc .wcalc-wide thead tr:last-child > * { position: sticky; top: 0; background: var(--surface); }
.wcalc.wcalc .wcalc-wide thead tr:last-child > :first-child { z-index: 2; }
.wcalc.wcalc .wcalc-wide thead th { z-index: 1; }
@media screen { .wcalc-wide { max-height: 92vh; isolation: isolate; } }
.wcalc.wcalc td[style] { background: rgb(47 134 209 / calc(var(--shade) * .55)); }
.wcalc.wcalc .wcalc-bar { width: 8em; min-width: 4em; }
.wcalc-bar span { display: block; height: .75em; border-radius: 2px; background: ${accentColor}; }
.wcalc-bar span, .wcalc td[style] { print-color-adjust: exact; }
.wcalc details { margin: .4em 0; }
.wcalc summary { cursor: pointer; }
.wcalc.wcalc .wcalc-understood dt { margin-top: .4em; font-weight: 600; }
.wcalc-chart svg { max-width: 100%; height: auto; }
.wcalc-chart text[fill="${textColor}"] { fill: currentColor; }
`;
