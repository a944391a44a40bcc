// Control changes are deferred until focus has moved, so that redrawing the controls can restore it.

/** Returns false if the value was rejected. */
type ApplyChange = () => boolean;

const queue: ApplyChange[] = [];

function flushQueue(): boolean {
  return !queue
    .splice(0)
    .map(applyChange => applyChange())
    .includes(false);
}

export function deferChange(applyChange: ApplyChange): void {
  queue.push(applyChange);
  setTimeout(flushQueue);
}

/**
 * Applies the focused field's text and all deferred changes now, and returns false if a value was rejected. A tap fires
 * `click` before the timer above, and on iOS does not blur the field at all.
 */
export function commitPendingChanges(): boolean {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  return flushQueue();
}
