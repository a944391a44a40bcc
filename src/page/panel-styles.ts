/** Styles for the word list and the playground's files. The page's code adds them, since only it creates those elements. */
export const panelStyles: string = `
aside header > :first-child { margin-right: auto; }
aside header { gap: .4rem; }
aside .problems > button { margin-top: .5rem; font-size: .88rem; }
.files { max-width: 62rem; margin: .8rem auto 0; padding: 0 1rem; font-size: .9rem; overflow-wrap: anywhere; }
.files > div { padding: .7rem .9rem; border: 1px dashed var(--faint); border-radius: 10px; background: var(--card); }
.files.dragging > div { outline: 3px solid var(--accent); }
.files header { display: flex; align-items: center; gap: .7rem; }
.files p { margin: .2rem 0; }
.files p:empty, .picker[hidden] { display: none; }
.files .problem { margin-top: .5rem; font-size: 1em; }
.picker { display: flex; flex-wrap: wrap; align-items: end; gap: .5rem; margin: .7rem 0; }
.picker > div { flex: 1 1 9rem; min-width: 0; font-weight: 600; }
.picker select { display: block; width: 100%; font-weight: 400; text-overflow: ellipsis; }
.picker > p { width: 100%; }
.file { border-top: 1px solid var(--edge); }
.file summary { padding: .35rem 0; font-weight: 600; cursor: pointer; }
.file ul { max-height: 22rem; margin: 0 0 .5rem; padding: 0; overflow-y: auto; list-style: none; }
.file li { padding: .4rem 0; border-top: 1px solid var(--edge); }
.file li code { display: block; font-size: .8em; }
.file button { margin-bottom: .5rem; }
.words { width: min(44rem, 94vw); max-width: none; height: 84dvh; padding: 0; border: 1px solid var(--edge); border-radius: 10px; background: var(--card); color: var(--ink); }
.words::backdrop { background: #0007; }
.words header { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: .4rem; padding: .7rem 1rem; border-bottom: 1px solid var(--edge); background: var(--card); }
.words input { flex: 1 1 12rem; padding: .3rem .7rem; border: 1px solid var(--edge); border-radius: 6px; background: var(--page); font-size: 16px; }
.words select { flex: 1 1 14rem; min-width: 0; font-size: .88rem; }
.words > div { padding: 0 1rem 1rem; font-size: .9rem; }
.word { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: center; gap: .2rem .6rem; padding: .4rem 0; border-top: 1px solid var(--edge); }
.word button { padding: .15rem .5rem; color: var(--accent); font-family: var(--mono); white-space: normal; text-align: left; }
.word p { width: 100%; margin: 0; }
@media (max-width: 600px) {
  .files { padding: 0 .5rem; }
  .picker select { font-size: 16px; }
  .picker > button { flex: 1 1 9rem; }
}
@media print {
  .files { display: none; }
}
`;
