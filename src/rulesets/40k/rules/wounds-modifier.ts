// `+1 W` changes the size of the state space, so it is applied to the matchup before validation and solving.
import type { ModelGroup, Wh40kMatchup } from './profiles.js';

function hasWoundsModifier({ model }: ModelGroup): boolean {
  return model.extraWounds !== undefined && model.wounds !== undefined;
}

function applyToSide(groups: readonly ModelGroup[]): readonly ModelGroup[] {
  return groups.map(group => {
    if (!hasWoundsModifier(group)) return group;
    const { wounds, extraWounds } = group.model;
    return { ...group, model: { ...group.model, wounds: Math.max(1, wounds! + extraWounds!), extraWounds: undefined } };
  });
}

/** Returns `matchup` with each `extraWounds` added to its model's `wounds`. */
export function applyWoundsModifiers(matchup: Wh40kMatchup): Wh40kMatchup {
  const { left, right } = matchup;
  if (!left.some(hasWoundsModifier) && !right.some(hasWoundsModifier)) return matchup;
  return { ...matchup, left: applyToSide(left), right: applyToSide(right) };
}
