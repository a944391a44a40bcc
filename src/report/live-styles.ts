/** Styles for the toolbar, editor, controls and tooltip of the interactive page. */
export const liveStyles: string = `
button, select, input { color: inherit; font: inherit; accent-color: var(--accent); }
button, select, .field input { padding: .3rem .7rem; border: 1px solid var(--edge); border-radius: 6px; background: var(--card); }
button { cursor: pointer; white-space: nowrap; }
button:enabled:hover { border-color: var(--accent); }
button:disabled { opacity: .5; cursor: default; }
button.primary { border-color: var(--accent); background: var(--accent); color: var(--card); font-weight: 600; }
.aside { color: var(--faint); font-weight: 400; }
.problem { margin: .2rem 0; color: #e0483e; font-size: .9em; overflow-wrap: anywhere; }

nav { display: flex; flex-wrap: wrap; align-items: center; gap: .4rem; max-width: 62rem; margin: 0 auto; padding: .8rem 1rem 0; font-size: .88rem; }
nav select { max-width: 8rem; }
nav > .primary { margin-right: auto; }
.status { position: fixed; z-index: 4; top: .6rem; left: 50%; width: max-content; max-width: 92vw; margin: 0; padding: .45rem 1rem; translate: -50%;
  border-radius: 8px; background: var(--ink); color: var(--page); font-size: .9rem; overflow-wrap: anywhere; }
.status:empty { padding: 0; }
main.stale > :not(section), main.stale section > :not(.adjust) { transition: opacity .2s .25s; }
main.stale > :not(section), main.stale section > :not(.adjust, :first-child), main.stale section > :first-child > *, .adjust[inert] { opacity: .35; }

aside { position: fixed; z-index: 3; display: none; flex-direction: column; inset: auto 0 0; height: 45dvh; border-top: 1px solid var(--edge); background: var(--card); }
aside header { display: flex; justify-content: space-between; align-items: center; padding: .4rem .8rem; border-bottom: 1px solid var(--edge); font-size: .88rem; font-weight: 600; }
aside .problems { flex: none; max-height: 40%; padding: 0 .8rem; overflow-y: auto; }
aside .problem { margin: .5rem 0; }
.editing { padding-bottom: 45dvh; }
.editing aside { display: flex; }
@media screen and (min-width: 900px) {
  aside { inset: 0 auto 0 0; width: 36vw; height: auto; border-top: 0; border-right: 1px solid var(--edge); }
  .editing { padding: 0 0 0 36vw; }
}
aside .cm-editor { flex: 1; min-height: 0; font-size: 14px; }
aside .cm-editor.cm-focused { outline: 0; }
aside .cm-editor .cm-scroller { font-family: var(--mono); line-height: 1.55; }
aside .cm-editor .cm-gutters { border: 0; background: var(--card); color: var(--faint); }
aside .cm-editor .cm-cursor { border-color: var(--ink); }
aside .cm-editor .cm-selectionBackground { background: #2f86d144 !important; }
aside .cm-editor .cm-tooltip { border: 1px solid var(--edge); background: var(--card); }
.token-comment { color: var(--faint); }
.token-string { color: #1c9a6c; }
.token-keyword { color: var(--accent); font-weight: 600; }
.token-number { color: #cc7412; }

.adjust { margin: .6rem 0; }
.adjust > summary { width: fit-content; color: var(--accent); font-weight: 600; cursor: pointer; }
section:has(> .adjust[open]) > :first-child { display: contents; }
section:has(> .adjust[open]) .wcalc-highlights { position: sticky; z-index: 1; top: 0; padding: .4rem 0; background: var(--card); }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); gap: 0 1rem; font-size: .9rem; }
fieldset { min-width: 0; margin: .5rem 0; padding: .3rem .8rem .5rem; border: 1px solid var(--edge); border-radius: 8px; }
legend { padding: 0 .3rem; font-weight: 600; overflow-wrap: anywhere; }
fieldset summary { padding: .3rem 0; font-weight: 600; cursor: pointer; }
fieldset details { border-top: 1px solid var(--edge); }
.control { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: center; gap: 0 .6rem; min-height: 2.2rem; padding: .1rem 0; }
.control > label { flex: 1 1 5rem; }
.control small { display: block; }
.control .problem { width: 100%; }
.control select, .field input { width: 7.5rem; padding: .2rem .5rem; }
.checkbox input { width: 1.15rem; height: 1.15rem; margin: 0; }
[role=radiogroup] { display: flex; border: 1px solid var(--edge); border-radius: 6px; overflow: hidden; }
[role=radiogroup] label { position: relative; }
[role=radiogroup] input { position: absolute; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
[role=radiogroup] span { display: block; min-width: 1.9rem; padding: .25rem .3rem; text-align: center; }
[role=radiogroup] :checked + span { background: var(--accent); color: var(--card); font-weight: 600; }
[role=radiogroup] label:first-child :checked + span { background: var(--edge); color: inherit; }
[role=radiogroup] :focus-visible + span { outline: 2px solid var(--ink); outline-offset: -2px; }

.tooltip { position: fixed; z-index: 5; width: max-content; max-width: 18rem; padding: .35rem .6rem; border-radius: 6px; background: var(--ink); color: var(--page);
  font-size: .82rem; white-space: pre-line; pointer-events: none; }
@media (max-width: 600px) {
  nav { gap: .25rem; padding: .6rem .5rem 0; font-size: .76rem; }
  nav button { padding: .4rem .35rem; }
  aside .cm-editor, .field input { font-size: 16px; }
  section:has(> .adjust[open]) .wcalc-highlights { flex-wrap: nowrap; overflow-x: auto; font-size: .8em; }
  section:has(> .adjust[open]) .wcalc-highlights > div { flex: 1 0 12em; }
}
@media print {
  nav, .editing aside, .adjust, .status { display: none; }
  .editing { padding: 0; }
}
`;
