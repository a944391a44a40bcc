import { spawnSync } from 'node:child_process';

function computeMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function measureMs(operation: () => unknown): number {
  const start = performance.now();
  operation();
  return performance.now() - start;
}

/** Calls `operation` repeatedly for one second and returns the median of the second half; the first half is JIT warm-up. */
export function measureWarmMs(operation: () => unknown): number {
  const durations: number[] = [];
  for (const deadline = performance.now() + 1000; durations.length < 2 || performance.now() < deadline;)
    durations.push(measureMs(operation));
  return computeMedian(durations.slice(durations.length >> 1));
}

/** Returns the median duration of `runCount` Node processes, or undefined if one exits with an error. */
export function measureProcessMs(args: readonly string[], runCount: number, input = ''): number | undefined {
  let failed = false;
  const runProcess = (): boolean =>
    (failed ||= spawnSync(process.execPath, args, { input, stdio: ['pipe', 'ignore', 'ignore'] }).status !== 0);
  const medianMs = computeMedian(Array.from({ length: runCount }, () => measureMs(runProcess)));
  return failed ? undefined : medianMs;
}

/** Prints a Markdown table row, so that the output can be pasted into the manual. */
export function printRow(cells: readonly (string | number | undefined)[]): void {
  const formattedCells = cells.map(cell =>
    typeof cell === 'number' ? Number(cell.toPrecision(2)).toLocaleString('en') : (cell ?? '–'),
  );
  console.log(`| ${formattedCells.join(' | ')} |`);
}

export function printHeader(names: readonly string[]): void {
  console.log();
  printRow(names);
  printRow(names.map((_, column) => (column === 0 ? '---' : '--:')));
}
