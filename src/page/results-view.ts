// The results section of the page and the controls attached to each matchup.
import { describeExceededLimit } from '../base/limits.js';
import { getSweeps } from '../report/contents.js';
import { computeAbilityEdits } from '../report/controls/abilities.js';
import { computeSlotEdits } from '../report/controls/rewrite.js';
import { planScript, type PortableScript } from '../report/portable-script.js';
import type { TextEdit } from '../report/text-edits.js';
import { ControlsView } from './controls-view.js';
import { createElement } from './dom.js';

/** Each control change plans the whole script several times on the main thread. */
const maxResultsForControls = 10_000;

export interface ScriptAccess {
  getScript(): PortableScript;
  applyEdits(edits: readonly TextEdit[]): void;
}

export class ResultsView {
  private readonly controlViews = new Map<HTMLDetailsElement, ControlsView>();

  constructor(
    private readonly main: HTMLElement,
    private readonly scriptAccess: ScriptAccess,
  ) {
    this.attachControls();
    // The address's fragment holds the script, so a link in the contents scrolls without navigating.
    main.addEventListener('click', event => {
      const link = (event.target as Element).closest('.contents a');
      if (!link) return;
      event.preventDefault();
      main.querySelector(link.getAttribute('href')!)?.scrollIntoView();
    });
  }

  /** Dims the results until the next `showHtml` call. */
  markStale(isControlEdit: boolean): void {
    this.main.classList.add('stale');
    if (isControlEdit) this.renderControls(false);
    else for (const details of this.controlViews.keys()) details.inert = true;
  }

  showHtml(html: string): void {
    const updated = createElement('template', { innerHTML: html });
    reconcileChildren(this.main, updated.content);
    this.main.classList.remove('stale');
    const wasStale = [...this.controlViews.keys()].some(({ inert }) => inert);
    this.attachControls();
    if (wasStale) this.renderControls(true);
  }

  private attachControls(): void {
    for (const details of this.controlViews.keys()) {
      details.inert = false;
      if (!details.isConnected) this.controlViews.delete(details);
    }
    this.getQuestionSections().forEach((section, index) => {
      if (!section.matches('.matchup') || section.querySelector('.adjust')) return;
      const { getScript, applyEdits } = this.scriptAccess;
      const getQuestionIndex = (): number => this.getQuestionSections().indexOf(section);
      const view = new ControlsView(`matchup-${index}`, {
        setSlot: (slot, fieldValue) => applyEdits(computeSlotEdits(getScript(), getQuestionIndex(), slot, fieldValue)),
        setAbility: (setting, isUsed) => applyEdits(computeAbilityEdits(getScript(), getQuestionIndex(), setting, isUsed)),
      });
      const details = createElement(
        'details',
        { className: 'adjust' },
        createElement('summary', {}, 'Adjust this matchup'),
        view.node,
      );
      details.ontoggle = () => details.open && this.renderControls(false);
      this.controlViews.set(details, view);
      section.firstElementChild!.after(details);
    });
  }

  private getQuestionSections(): Element[] {
    return [...this.main.querySelectorAll(':scope > .matchup, :scope > .roll')];
  }

  private renderControls(resetPinned: boolean): void {
    if (resetPinned) for (const view of this.controlViews.values()) view.resetPinnedSlots();
    const openViews = [...this.controlViews].filter(([details]) => details.open && !details.inert);
    if (openViews.length === 0) return;
    const plan = planScript(this.scriptAccess.getScript());
    const limitMessage = `${describeExceededLimit(plan.pointCount, maxResultsForControls, 'results in a script with controls')} Edit the script instead.`;
    for (const [details, view] of openViews) {
      if (plan.pointCount > maxResultsForControls) view.node.replaceChildren(limitMessage);
      else view.render(getSweeps(plan)[this.getQuestionSections().indexOf(details.parentElement!)]);
    }
  }
}

/** Updates the children of `parent`, preserving the controls and the open state of `<details>` elements. */
function reconcileChildren(parent: Element, updated: ParentNode): void {
  const oldChildren = [...parent.children].filter(child => !child.matches('.adjust'));
  const children = [...updated.children];
  children.forEach((newChild, index) => {
    const oldChild = oldChildren[index];
    if (!oldChild) return parent.append(newChild);
    const isSameType = oldChild.tagName === newChild.tagName && oldChild.className === newChild.className;
    if (isSameType && oldChild.matches('section')) {
      oldChild.id = newChild.id;
      return reconcileChildren(oldChild, newChild);
    }
    const oldDetails = isSameType ? oldChild.querySelectorAll('details') : [];
    newChild.querySelectorAll('details').forEach((details, i) => (details.open = oldDetails[i]?.open ?? details.open));
    if (!oldChild.isEqualNode(newChild)) oldChild.replaceWith(newChild);
  });
  for (const extraChild of oldChildren.slice(children.length)) extraChild.remove();
}
