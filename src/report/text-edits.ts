/** Replaces the half-open range [`from`, `to`) with `insert`. Compatible with CodeMirror's `ChangeSpec`. */
export interface TextEdit {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

function sortEdits(edits: readonly TextEdit[]): TextEdit[] {
  return edits.toSorted((a, b) => a.from - b.from || a.to - b.to);
}

export function hasOverlap(edits: readonly TextEdit[]): boolean {
  return sortEdits(edits).some(({ from }, index, sortedEdits) => index > 0 && from < sortedEdits[index - 1].to);
}

/** Applies non-overlapping `edits`, whose offsets all refer to the original `text`. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let offset = 0;
  let output = '';
  for (const { from, to, insert } of sortEdits(edits)) {
    output += text.slice(offset, from) + insert;
    offset = to;
  }
  return output + text.slice(offset);
}
