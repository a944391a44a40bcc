// A progress display for long-running cells, cleared before the cell's output.
import { randomUUID } from 'node:crypto';
import { safeHtml } from '../present/html-template.js';
import type { RequestContext } from './channels.js';

const [progressDelayMs, updateIntervalMs] = [1000, 200];

/** Displays nothing for the first `progressDelayMs`. Returns a function that stops and clears the display. */
export function showProgress(progress: Int32Array, publish: RequestContext['publish']): () => void {
  const transient = { display_id: randomUUID() };
  const firstDisplayTime = performance.now() + progressDelayMs;
  let displayedText: string | undefined;
  const timer = setInterval(() => {
    const [done, total] = progress;
    const isDeterminate = done > 0 && done < total;
    const text = isDeterminate ? `Working: ${Math.floor((100 * done) / total)}%` : 'Working';
    if (text === displayedText || performance.now() < firstDisplayTime) return;
    const attributes = isDeterminate && safeHtml` value="${done}" max="${total}"`;
    const data = { 'text/plain': text, 'text/html': safeHtml`<progress${attributes}></progress> ${text}`.toString() };
    publish(displayedText ? 'update_display_data' : 'display_data', { data, metadata: {}, transient });
    displayedText = text;
  }, updateIntervalMs);
  return () => {
    clearInterval(timer);
    if (displayedText) publish('clear_output', { wait: false });
  };
}
