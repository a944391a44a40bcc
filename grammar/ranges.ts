// Expands `{3..12}`, `{2+..6+}` and `{S3..S12}` into their alternatives.
import type { Item, NumberAtom, Alternative, SideSyntax } from './ast.js';
import { throwDiagnostic } from '../src/base/diagnostic.js';
import { checkLimit, limits } from '../src/base/limits.js';
import { joinSpans, getSpanText, type SourceFile, type Span } from '../src/base/source.js';

// A short script can contain many long ranges, so all the ranges of a file share one limit.
const expandedCounts = new WeakMap<SourceFile, number>();

export function expandIntegerRange(from: number, to: number, step: number, span: Span): number[] {
  const isDescending = to < from;
  if (step < 1) throwDiagnostic('empty-range', span, `The range \`${getSpanText(span)}\` is empty.`, 'Step by 1 or more.');
  const length = Math.floor(Math.abs(to - from) / step) + 1;
  checkLimit(length, limits.combinations, 'combinations in a sweep', span, 'Use a shorter range.');
  expandedCounts.set(span.file, (expandedCounts.get(span.file) ?? 0) + length);
  checkLimit(expandedCounts.get(span.file)!, limits.results, 'values in all the ranges of a script', span, 'Use shorter ranges.');
  const values = [];
  for (let i = 0; i < length; i++) values.push(from + (isDescending ? -i : i) * step);
  return values;
}

function isIntegerItem(item: Item | undefined): item is NumberAtom {
  return item?.kind === 'integer' || item?.kind === 'signed' || item?.kind === 'threshold';
}

export function formatNumber(kind: NumberAtom['kind'], value: number): string {
  return kind === 'threshold' ? `${value}+` : kind === 'signed' && value >= 0 ? `+${value}` : String(value);
}

export function createSingleGroupSide(items: readonly Item[], span: Span): SideSyntax {
  return { groups: [{ newActivation: false, items, span }], span };
}

export function expandRange(from: SideSyntax, to: SideSyntax): Alternative[] {
  const span = joinSpans(from.span, to.span);
  const first = from.groups[0].items;
  const [byKeyword, stride] = to.groups[0].items.slice(first.length);
  const hasStep = byKeyword?.kind === 'word' && byKeyword.text === 'by' && stride?.kind === 'integer';
  const last = to.groups[0].items.slice(0, hasStep ? -2 : undefined);
  const isDifferent = (item: Item, i: number): boolean =>
    getSpanText(item.span).toLowerCase() !== getSpanText(last[i].span).toLowerCase();
  const haveSameShape =
    from.groups.length === 1 && to.groups.length === 1 && first.length === last.length && first.filter(isDifferent).length <= 1;
  const numberIndex = haveSameShape ? Math.max(first.findIndex(isDifferent), first.findIndex(isIntegerItem)) : -1;
  const [low, high] = [first[numberIndex], last[numberIndex]];
  if (!isIntegerItem(low) || !isIntegerItem(high) || first.some((item, i) => i !== numberIndex && isDifferent(item, i))) {
    throwDiagnostic(
      'range',
      span,
      'The ends of a range must be alike but for one whole number.',
      'Write it like `{3..12}`, `{2+..6+}` or `{1..5}d6`.',
    );
  }
  const kind = low.kind === 'integer' ? high.kind : low.kind;
  const before = getSpanText({ ...from.span, end: low.span.start });
  const after = getSpanText({ ...from.span, start: low.span.end });
  return expandIntegerRange(low.value, high.value, hasStep ? stride.value : 1, span).map(value => ({
    label: before + formatNumber(value === 0 ? low.kind : kind, value) + after,
    side: createSingleGroupSide(
      first.map((item, i) =>
        i === numberIndex ? { kind, value, span } : item.kind === 'word' ? { ...item, fullText: undefined } : item,
      ),
      span,
    ),
  }));
}
