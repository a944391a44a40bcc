import type { Objective } from '../api/objective.js';

/** The objective of a game whose attacks destroy a target. */
export const destructionObjective: Objective = { destructionChance: 'kill', casualtyMetric: 'slain', damageMetric: 'damage' };
