/** What must hold for an effect: conditions that the language can test, and requirements that make the effect optional. */
export interface Guard {
  readonly conditions: readonly string[];
  readonly requirements: readonly string[];
}

export function mergeGuards(...guards: readonly (Partial<Guard> | undefined)[]): Guard {
  const conditions: string[] = [];
  const requirements: string[] = [];
  for (const guard of guards) {
    for (const condition of guard?.conditions ?? []) if (!conditions.includes(condition)) conditions.push(condition);
    for (const requirement of guard?.requirements ?? []) if (!requirements.includes(requirement)) requirements.push(requirement);
  }
  return { conditions, requirements };
}

export function addGuard<Value extends Guard>(value: Value, ...guards: Partial<Guard>[]): Value {
  return { ...value, ...mergeGuards(value, ...guards) };
}
