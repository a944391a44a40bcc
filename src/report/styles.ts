import { accentColor } from '../present/charts/colors.js';

/** Page layout styles for light, dark and print media. */
export const pageStyles: string = `
:root { color-scheme: light dark; --page: #f3f4f7; --card: #fff; --ink: #1b2028; --faint: #5d6571; --edge: #d9dde4; --accent: #1c6bb0;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #101318; --card: #1a1f27; --ink: #e6e9ee; --faint: #9ba4b1; --edge: #313945; --accent: #74b6f0; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.45 system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif;
  -webkit-text-size-adjust: 100%; }
a { color: var(--accent); }
code { font: .9em/1.55 var(--mono); }
main { max-width: 62rem; margin: 0 auto; padding: 1.4rem 1rem 2.5rem; }
main > .wcalc { margin: .4rem .2rem; }
.wcalc-note { max-width: 46rem; }
.wcalc-note pre, .wcalc-note table { display: block; overflow-x: auto; }
section { margin: 1.2rem 0; padding: 1rem 1.4rem; border: 1px solid var(--edge); border-top: 3px solid ${accentColor}; border-radius: 10px; background: var(--card); }
.contents { columns: 24rem; margin: .8rem .2rem; padding: 0; list-style: none; line-height: 1.7; }
.charts { display: flex; flex-wrap: wrap; justify-content: center; align-items: flex-start; gap: 1rem; margin: 1.2rem 0; }
.charts:empty { display: none; }
figure { flex: 1 1 calc(.78 * var(--width)); min-width: 0; max-width: calc(1.15 * var(--width)); margin: 0; overflow-x: auto; break-inside: avoid; }
figure svg { display: block; width: 100%; min-width: calc(.62 * var(--width)); }
section .wcalc-grid { flex: 1 1 auto; }
section .wcalc-grid table { width: 100%; }
.edited { margin: 0 0 1rem; padding: .4rem .8rem; border-left: 3px solid #e08a00; background: #e08a0026; }
.edited:empty { display: none; }
footer { margin: 0 .2rem; color: var(--faint); font-size: .9rem; }
footer summary { margin: .4rem 0; cursor: pointer; overflow-wrap: anywhere; }
footer pre { margin: 0 0 .8rem; padding: .8rem 1rem; border: 1px solid var(--edge); border-radius: 8px; background: var(--card); color: var(--ink);
  white-space: pre-wrap; overflow-wrap: anywhere; }
@media (min-width: 601px) {
  section .wcalc.wcalc .wcalc-wide tbody tr > :first-child { min-width: 12em; }
}
@media (max-width: 600px) {
  body { font-size: 15px; }
  main { padding: .8rem .5rem 2rem; }
  section { padding: .6rem .7rem; }
  .charts { margin-inline: -.4rem; }
  section .wcalc-grid { font-size: .88em; }
  section .wcalc.wcalc .wcalc-bar { width: 3em; min-width: 0; }
  section tbody .wcalc-text { min-width: 6em; }
  section .wcalc.wcalc .wcalc-prose { width: 100%; max-height: none; }
  section .wcalc-prose tr { display: flex; flex-wrap: wrap; }
  section .wcalc.wcalc .wcalc-prose tr > * { flex: 1 1 0; min-width: 0; white-space: normal; }
  section .wcalc.wcalc .wcalc-prose tr > :first-child { flex-grow: 1.6; min-width: 0; font-weight: 600; }
  section .wcalc.wcalc .wcalc-prose tr > :last-child { flex-basis: 100%; padding-top: 0; border: 0; }
  section .wcalc.wcalc .wcalc-sentence { font-size: 1em; }
  section .wcalc.wcalc :is(th, td) { padding-inline: .35em; }
}
@media print {
  :root { color-scheme: light; --page: #fff; }
  body { font-size: 10.5pt; }
  main { max-width: none; padding: 0; }
  section { padding-inline: 0; border-width: 2px 0 0; border-radius: 0; }
  section > :first-child { break-inside: avoid; break-after: avoid; }
  figure { flex-basis: calc(.7 * var(--width)); max-width: var(--width); }
  figure svg { min-width: 0; }
  .wcalc .wcalc-grid { overflow: visible; }
  details:not([open], :has(.wcalc-understood)) { display: none; }
  ::details-content { content-visibility: visible; }
}
`;
