// The combinations of the `modes` on one side, for a step that chooses among them.
import { throwDiagnostic } from '../../base/diagnostic.js';
import { checkLimit } from '../../base/limits.js';
import { getSelectedLabel, includeInnerAxes, type Axis, type AxisSelection } from '../binding/axes.js';

const maxModeCombinations = 4096;

export interface ModeChoice {
  readonly selection: AxisSelection;
  /** The label of each chosen mode. */
  readonly labels: readonly string[];
}

/** The mode axes among `axes` and their nested axes. */
export function findModeAxes(axes: readonly Axis[]): Set<Axis> {
  const modeAxes = new Set(includeInnerAxes(axes).filter(({ isMode }) => isMode));
  const nested = includeInnerAxes([...modeAxes]).find(({ isMode }) => !isMode);
  if (nested) {
    const cause = 'These alternatives are inside a mode, so they would exist only when that mode is chosen.';
    throwDiagnostic('step', nested.span, cause, 'Move them outside `modes`, or write `modes` before them too.');
  }
  return modeAxes;
}

/** Every completion of `selection` on the axes that it leaves unselected, of `axes` and of their selected alternatives. */
export function listModeChoices(axes: readonly Axis[], selection: AxisSelection): ModeChoice[] {
  const choices: ModeChoice[] = [];
  const enumerate = (pending: readonly Axis[], current: AxisSelection, chosen: readonly Axis[]): void => {
    if (pending.length === 0) {
      choices.push({ selection: current, labels: chosen.map(axis => getSelectedLabel(axis, current)) });
      if (chosen.length > 0)
        checkLimit(choices.length, maxModeCombinations, 'combinations of modes', chosen[0].span, 'Use fewer weapons with modes.');
      return;
    }
    const [axis, ...rest] = pending;
    const select = (index: number, next: AxisSelection, nextChosen: readonly Axis[]): void =>
      enumerate([...(axis.inner?.[index] ?? []), ...rest], next, nextChosen);
    if (current.has(axis)) select(current.get(axis)!, current, chosen);
    else axis.labels.forEach((_, index) => select(index, new Map(current).set(axis, index), [...chosen, axis]));
  };
  enumerate(axes, new Map(selection), []);
  return choices;
}
