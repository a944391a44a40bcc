// Builds the script model of an army: each unit, each unit with its leaders, and the lists of all units.
import { checkImportLimit } from '../io/text.js';
import { ScriptBuilder } from '../script-builder.js';
import type { Script } from '../script-model.js';
import type { Army, Unit } from './army.js';
import { defineLedUnit } from './led-unit-script.js';
import { UnitScriptBuilder, type UnitDefinitionNames } from './unit-script.js';

interface DefinedUnit extends UnitDefinitionNames {
  readonly unit: Unit;
  readonly index: number;
  /** The unit's name, numbered from its second occurrence. */
  readonly label: string;
}

/** `prefix` starts the names of the definitions that list all units. */
export function buildArmyScript(
  { name, points, rulesetName, isMislabeled, unsupported, units }: Army,
  prefix: string,
  builder = new ScriptBuilder(),
): Script {
  builder.addHeading(`${name || prefix}, ${points} points`, unsupported);
  if (isMislabeled) builder.addComment('The roster is labelled 10th edition, but its profiles are of the 11th.');
  builder.addRuleset(rulesetName);

  const listNames = builder.allocateListNames(prefix);
  const unitNames = units.map(unit => builder.allocateName(unit.name));
  const nameCounts = new Map<string, number>();
  const definedUnits = units.map((unit, index): DefinedUnit => {
    const occurrence = nameCounts.set(unit.name, (nameCounts.get(unit.name) ?? 0) + 1).get(unit.name)!;
    const label = occurrence > 1 ? `${unit.name} ${occurrence}` : unit.name;
    builder.addHeading(label, unit.unsupported);
    return { unit, index, label, ...new UnitScriptBuilder(unit, unitNames[index], builder).addDefinitions() };
  });
  const ledUnits = defineLedUnits(definedUnits, builder);

  builder.addHeading('The whole army');
  defineLists(definedUnits, listNames, builder);
  defineLists(ledUnits, builder.allocateListNames(`${prefix} led`), builder);
  return builder.buildScript(units.length, 'unit');
}

function defineLists(units: readonly DefinedUnit[], listNames: Required<UnitDefinitionNames>, builder: ScriptBuilder): void {
  for (const role of ['target', 'shooting', 'melee'] as const) {
    const alternatives = units.flatMap(({ label, [role]: name }) => (name ? [{ label, name }] : []));
    builder.defineChoice(listNames[role], alternatives);
  }
}

/** Returns the army with each leader joined to its bodyguard unit. */
function defineLedUnits(definedUnits: readonly DefinedUnit[], builder: ScriptBuilder): DefinedUnit[] {
  const tableUnits = new Map(definedUnits.map(unit => [unit, unit]));
  for (const bodyguard of definedUnits) {
    // The transitive closure, breadth first: a leader may be attached to a unit that is itself attached.
    const members = new Set([bodyguard]);
    for (const { index } of members) {
      for (const leader of definedUnits) if (leader.unit.bodyguardIndices.includes(index)) members.add(leader);
      checkImportLimit(members.size - 1, 10, 'leaders in a unit');
    }
    const [, ...leaders] = members;
    if (!bodyguard.target || leaders.length === 0) continue;
    const unsupported = leaders.filter(({ target }) => !target).map(({ label }) => `the led unit (${label} has no profile)`);
    const label = `${bodyguard.label}, led by ${leaders.map(({ label }) => label).join(' and ')}`;
    builder.addHeading(label, unsupported);
    if (unsupported.length > 0) continue;
    const names = defineLedUnit([...members], builder);
    if (!tableUnits.has(bodyguard)) continue;
    tableUnits.set(bodyguard, { ...bodyguard, label, ...names });
    for (const leader of leaders) tableUnits.delete(leader);
  }
  return [...tableUnits.values()];
}
