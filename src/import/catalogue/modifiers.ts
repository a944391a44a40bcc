// Applies modifiers to numbers and text, and finds the targets of modifiers that act on other selections.
import { checkImportLimit } from '../io/text.js';
import { findScope, getActiveModifiers, matchesId, type ActiveModifier } from './conditions.js';
import { getSubtree, type Instance } from './instance.js';
import type { CatalogueNode } from './schema.js';

const maxTextLength = 100_000;

const arithmetic = new Map<string, (value: number, operand: number, repeatCount: number) => number>([
  ['set', (_, operand) => operand],
  ['increment', (value, operand, repeatCount) => value + operand * repeatCount],
  ['decrement', (value, operand, repeatCount) => value - operand * repeatCount],
  ['multiply', (value, operand, repeatCount) => value * operand ** repeatCount],
  ['divide', (value, operand, repeatCount) => value / operand ** repeatCount],
  ['floor', (value, operand) => Math.max(value, operand)],
  ['ceil', (value, operand) => Math.min(value, operand)],
]);

export function modifyNumber(initial: number, modifiers: readonly ActiveModifier[]): number {
  return modifiers.reduce((value, { type, value: operand, repeatCount }) => {
    const result = arithmetic.get(type)?.(value, Number(operand), repeatCount);
    return result !== undefined && Number.isFinite(result) ? result : value;
  }, initial);
}

/** Arithmetic acts on the number in `3+` or `12"`, and on the constant term of a dice expression. */
function modifyStatistic(text: string, modifier: ActiveModifier): string {
  const dice = /^(\d*d\d+)\s*([-+]\s*\d+)?$/i.exec(text.trim());
  if (!dice) return text.replace(/-?\d+/, digits => String(modifyNumber(Number(digits), [modifier])));
  const constant = modifyNumber(Number(dice[2]?.replace(/\s/g, '') ?? 0), [modifier]);
  return `${dice[1]}${constant > 0 ? '+' : ''}${constant || ''}`;
}

function applyTextModifier(text: string, modifier: ActiveModifier): string {
  const { type, value, arg, join = ' ', skipIfPresent } = modifier;
  if (skipIfPresent && text.includes(skipIfPresent)) return text;
  if (type === 'set') return value;
  if (type === 'replace') return arg ? text.replace(arg, () => value) : text || value;
  if (type !== 'append' && type !== 'prepend') return modifyStatistic(text, modifier);
  // Catalogues append `+0` to give a dice expression a constant term, which `modifyStatistic` does not need.
  if (value === '+0') return text;
  if (/^-?$/.test(text.trim())) return value;
  return type === 'append' ? `${text}${join}${value}` : `${value}${join}${text}`;
}

export function modifyText(initial: string, modifiers: readonly ActiveModifier[]): string {
  return modifiers.reduce((text, modifier) => {
    checkImportLimit(text.length, maxTextLength, 'characters in a modified catalogue field');
    return applyTextModifier(text, modifier);
  }, initial);
}

/** The active modifiers that `node` applies to its own `field`. */
export function getFieldModifiers(node: CatalogueNode, self: Instance, field: string): ActiveModifier[] {
  return getActiveModifiers(node, self, modifier => modifier.field === field && !modifier.affects);
}

export function isHidden(node: CatalogueNode, self: Instance): boolean {
  const lastModifier = getFieldModifiers(node, self, 'hidden').at(-1);
  return lastModifier ? lastModifier.value === 'true' : node.hidden;
}

/** A modifier with an `affects` path, as seen from one of its targets. */
export interface RemoteModifier extends ActiveModifier {
  /** The type name of the profiles that it modifies. It is undefined if the target is the selection itself. */
  readonly profileType?: string;
}

/** Path segments that select by position. Those for attached units and other forces add no target in a force of one unit. */
const pathKeywords = new Set(['self', 'entries', 'recursive', 'group', 'associations', 'forces', '']);

/** Maps each instance under `root` to the active modifiers whose `affects` path reaches it. */
export function collectRemoteModifiers(root: Instance): Map<Instance, RemoteModifier[]> {
  const modifiersByTarget = new Map<Instance, RemoteModifier[]>();
  for (const source of getSubtree(root))
    for (const modifier of getActiveModifiers(source.entry, source, ({ affects }) => affects !== '')) {
      const [path, profileType] = modifier.affects.split(/(?:^|\.)profiles\.?/);
      const segments = path.split('.');
      const origin = findScope(source, modifier.scope);
      if (!origin) continue;
      const descendants = segments.includes('recursive') ? getSubtree(origin).slice(1) : origin.children;
      const candidates = segments.includes('entries')
        ? [...(segments.includes('self') ? [origin] : []), ...descendants]
        : [origin];
      for (const target of candidates)
        if (segments.every(segment => pathKeywords.has(segment) || matchesId(target, segment)))
          modifiersByTarget.set(target, [...(modifiersByTarget.get(target) ?? []), { profileType, ...modifier }]);
    }
  return modifiersByTarget;
}
