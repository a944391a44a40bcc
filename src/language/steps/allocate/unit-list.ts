// Reads a side as a list of units: its leading braces enumerate the units, and the alternatives inside a unit are its modes.
import { getSpanText } from '../../../base/source.js';
import { deduplicateLabels, type Axis, type AxisSelection } from '../../binding/axes.js';
import type { BoundSide } from '../../binding/bound-tree.js';

export interface ListedUnit {
  readonly label: string;
  /** Selects the unit from the list. */
  readonly selection: AxisSelection;
  readonly modeAxes: readonly Axis[];
}

export interface UnitList {
  readonly units: readonly ListedUnit[];
  /** The side's axes outside the list that are not modes. Each combination of them is a separate question. */
  readonly sweepAxes: readonly Axis[];
}

interface List {
  readonly axis: Axis;
  /** Absent if the braces hold only clauses, as in `{A2 BS3+ S4, A1 BS3+ S9}`. */
  readonly options?: readonly BoundSide[];
}

/** The plain braces that start `side`, through names and parentheses. With `allowsClauses`, clauses may follow them. */
function findList({ groups }: BoundSide, allowsClauses: boolean): List | undefined {
  if (groups.length !== 1 || groups[0].segments.length !== 1) return undefined;
  const [
    {
      count,
      span,
      segments: [{ head, own, shared }],
    },
  ] = groups;
  if (count && !allowsClauses) return undefined;
  if (head?.kind === 'side') return findList(head.side, allowsClauses);
  const axis = head ? head.axes[0] : own[0]?.axes.find(candidate => count === undefined && candidate.span.start === span.start);
  if (!axis || axis.isMode) return undefined;
  const hasClauses = head ? own.length + shared.length > 0 : axis.span.end !== span.end;
  return hasClauses && !allowsClauses ? undefined : { axis, options: head?.options };
}

/** A list inside a list, as in `{first_army, second_army}`, adds each of its units. */
function flattenList({ axis, options }: List): ListedUnit[] {
  return axis.labels.flatMap((label, index) => {
    const option = options?.[index];
    if (option ? option.groups.length === 0 : label === 'none') return [];
    const nestedList = option && findList(option, false);
    const modeAxes = (axis.inner?.[index] ?? []).filter(other => other !== nestedList?.axis);
    const units = nestedList ? flattenList(nestedList) : [{ label, selection: [], modeAxes: [] }];
    return units.map(unit => ({
      label: unit.label,
      selection: new Map([[axis, index], ...unit.selection]),
      modeAxes: [...new Set([...unit.modeAxes, ...modeAxes])],
    }));
  });
}

export function listUnits(side: BoundSide): UnitList {
  const list = findList(side, true);
  const outerAxes = side.axes.filter(axis => axis !== list?.axis);
  const units = list ? flattenList(list) : [{ label: getSpanText(side.span), selection: new Map(), modeAxes: [] }];
  const labels = deduplicateLabels(units.map(({ label }) => label));
  return {
    units: units.map(({ selection, modeAxes }, index) => ({
      label: labels[index],
      selection,
      modeAxes: [...new Set([...modeAxes, ...outerAxes.filter(axis => axis.isMode)])],
    })),
    sweepAxes: outerAxes.filter(axis => !axis.isMode),
  };
}
