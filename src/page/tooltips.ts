// Shows the ARIA label of the nearest chart mark as a tooltip.
import { createElement } from './dom.js';

/** In pixels: the tooltip's offset from the pointer, and the maximum distance from the pointer to a mark. */
const [pointerOffset, hitRadius] = [14, 12];

function findNearestMark({ target, clientX: x, clientY: y }: PointerEvent): Element | undefined {
  const marks = (target as Element).closest('svg')?.querySelectorAll('.role-mark > [aria-label]') ?? [];
  let [nearest, minDistance] = [undefined as Element | undefined, hitRadius];
  for (const mark of marks) {
    if (['line mark', 'area mark'].includes(mark.getAttribute('aria-roledescription')!)) continue;
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const distance = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    if (distance < minDistance) [nearest, minDistance] = [mark, distance];
  }
  return nearest;
}

export function addTooltips(container: HTMLElement): void {
  const tooltip = document.body.appendChild(createElement('div', { className: 'tooltip', role: 'tooltip', hidden: true }));
  const updateTooltip = (event: PointerEvent): void => {
    const text = findNearestMark(event)?.getAttribute('aria-label');
    tooltip.hidden = !text;
    if (!text) return;
    tooltip.textContent = text.replaceAll('; ', '\n');
    const maxLeft = document.documentElement.clientWidth - tooltip.offsetWidth;
    tooltip.style.left = `${Math.max(0, Math.min(event.clientX + pointerOffset, maxLeft))}px`;
    tooltip.style.top = `${Math.max(0, event.clientY - pointerOffset - tooltip.offsetHeight)}px`;
  };
  container.addEventListener('pointermove', updateTooltip);
  container.addEventListener('pointerdown', updateTooltip);
  addEventListener('scroll', () => (tooltip.hidden = true));
}
