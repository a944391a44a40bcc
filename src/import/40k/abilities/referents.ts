import { createParty, type Discourse, type Party, type Referent } from './discourse.js';
import { addGuard, type Guard } from './guards.js';
import { findNames, matchesUnit, parseWeaponKeywords } from './keywords.js';
import type { Noun } from './parser.js';
import { formatNoun, getStates, isAnaphoric, isPlainNoun, resolveParty } from './parties.js';
import * as t from './tokens.js';
import type { AbilityContext, WeaponFilter } from './types.js';

/** Reads what a noun says about attacks or weapons. Undefined when it names weapons that cannot be identified. */
function resolveWeapons(noun: Noun, context: AbilityContext): (Guard & { filter: WeaponFilter }) | undefined {
  const conditions: string[] = [];
  const requirements = [...noun.restrictions];
  const filter: { -readonly [Key in keyof WeaponFilter]: WeaponFilter[Key] } = {};
  const kinds = noun.modifiers.filter(word => word === 'melee' || word === 'ranged');
  const words = noun.modifiers.filter(word => !kinds.includes(word as 'melee') && word !== 'enemy').join(' ');
  if (kinds.length === 1) conditions.push(`if ${kinds[0]}`);
  if (formatNoun(noun) === 'this weapon') {
    if (!context.weaponName) return undefined;
    filter.names = [context.weaponName];
  }
  if (words && !/^(?:and|or)$/.test(words)) {
    const names = findNames(words, context.weaponNames);
    const keywords = parseWeaponKeywords(words);
    if (keywords?.join() === 'psychic') conditions.push('if psychic');
    else if (keywords) filter.keywords = keywords;
    else if (names.length > 0) filter.names = names;
    else return undefined;
  }
  for (const state of getStates(noun)) {
    const keywords = state.kind === 'keywords' ? parseWeaponKeywords(state.list) : undefined;
    if (state.kind === 'condition') conditions.push(state.condition);
    else if (state.kind !== 'keywords' || !keywords) return undefined;
    else if (keywords.join() === 'psychic') conditions.push(`if ${state.isNegated ? 'not ' : ''}psychic`);
    else filter[state.isNegated ? 'excludedKeywords' : 'keywords'] = keywords;
  }
  return { conditions, requirements, filter };
}

/** Sorts the nouns of a chain into the attacker, the attack or its weapons, and the target. */
function sortNouns(nouns: readonly Noun[]): Record<'actor' | 'weapons' | 'target', Noun[]> {
  const slots = { actor: [] as Noun[], weapons: [] as Noun[], target: [] as Noun[] };
  let slot = slots.actor;
  for (const noun of nouns) {
    if (noun.link === t.Targets || noun.pronoun?.tokenType === t.TargetNoun) slot = slots.target;
    else if (noun.link === t.By) slot = slots.actor;
    const isOwned = noun.link === t.Possessive || noun.determiner === 'its' || noun.determiner === 'their';
    const isNamedWeapon = !noun.head && !noun.pronoun && (noun.link === t.With || (isOwned && slot === slots.actor));
    const isWeapon = noun.head === 'attack' || noun.head === 'weapon' || isNamedWeapon;
    // "With this model's rifle": the owner repeats the attacker.
    if (!isWeapon && slots.actor.length > 0 && noun.link === t.With && nouns[nouns.indexOf(noun) + 1]?.link === t.Possessive)
      continue;
    (isWeapon ? slots.weapons : slot).push(noun);
  }
  const [first] = slots.actor;
  // "Bolt rifles equipped by this model".
  if (first && !first.head && !first.pronoun && slots.actor[1]?.link === t.By) slots.weapons.push(slots.actor.shift()!);
  return slots;
}

/** Whoever attacks the holder of the ability is an enemy. */
function resolveActor({ actor, target }: ReturnType<typeof sortNouns>, discourse: Discourse): Party {
  const holderPattern = /^(?:this (?:unit|model)|the bearer)(?:'s unit)?$/;
  const isHolderTarget =
    target.length > 0 && target.every(noun => noun.link !== t.Possessive) && holderPattern.test(formatNoun(target.at(-1)!));
  if (!isHolderTarget) return resolveParty(actor, discourse, false);
  const isAnyAttacker = actor.every(noun => isPlainNoun(noun, /^an? (?:enemy )?(?:model|unit)$/));
  return createParty('enemy', 'unit', isAnyAttacker ? undefined : `attacked by ${actor.map(formatNoun).join(' ')}`);
}

function resolveAttack(slots: ReturnType<typeof sortNouns>, discourse: Discourse): Referent {
  const unresolved: Referent = { ...createParty('unresolved'), role: 'attack' };
  const previous = slots.weapons.length === 0 || slots.weapons.some(isAnaphoric) ? discourse.attack : undefined;
  if (!previous && slots.weapons.some(isAnaphoric)) return unresolved;
  const isOwned = slots.weapons.some(noun => noun.determiner === 'its' || noun.determiner === 'their');
  const isOwnWeapon = slots.weapons.some(noun => formatNoun(noun) === 'this weapon');
  const actor =
    slots.actor.length > 0
      ? resolveActor(slots, discourse)
      : isOwned
        ? discourse.subject
        : isOwnWeapon
          ? createParty('own', 'model')
          : undefined;
  const isAttacker = actor ? actor.side !== 'enemy' : previous?.role === 'attack';
  const target = slots.target.length > 0 ? resolveParty(slots.target, discourse, isAttacker) : undefined;
  if (actor) discourse.subject = actor;
  if (target) discourse.hasTarget = isAttacker;

  let referent: Referent;
  if (actor && isAttacker) referent = { ...actor, role: 'attack' };
  else if (previous && !actor) referent = previous;
  else if (target?.side === 'enemy' && !actor)
    referent = { ...createParty('own', 'unit', 'targets the affected unit'), role: 'attack' };
  else if (target) referent = { ...target, role: 'defence' };
  // A penalty on an enemy's attacks acts as a defence of the reader's unit.
  else if (actor) referent = { ...createParty('own', 'unit', 'attacked by the affected unit'), role: 'defence' };
  else return unresolved;
  if (referent.side === 'enemy') return unresolved;

  referent = addGuard(referent, actor ?? {}, target ?? {}, previous ?? {});
  if (referent.role === 'defence' && target && target.side !== 'enemy') {
    discourse.subject = target;
    if (!discourse.unit || !slots.target.some(isAnaphoric)) discourse.unit = { ...target, scope: { kind: 'unit' } };
  }
  let weapons = previous?.scope.weapons;
  for (const noun of slots.weapons) {
    const selection = resolveWeapons(noun, discourse.context);
    if (!selection) return referent.side === 'other' ? referent : unresolved;
    referent = addGuard(referent, selection);
    if (Object.keys(selection.filter).length > 0) weapons = { ...weapons, ...selection.filter };
  }
  if (weapons && referent.role === 'defence') return unresolved;
  const isProfile = previous ? previous.isProfile : referent.role === 'attack';
  return { ...referent, isProfile, scope: weapons ? { ...referent.scope, weapons } : referent.scope };
}

/** Resolves a noun chain and records its antecedents in `discourse`. */
export function resolveNouns(nouns: readonly Noun[], discourse: Discourse): Referent {
  const [first] = nouns;
  if (getStates(first).some(state => state.kind === 'led')) {
    // A leader has the faction keywords of its bodyguard.
    const faction = /^(?:an?|one or more) (?:friendly )?(.*?) ?(?:character )?model$/.exec(formatNoun(first))?.[1];
    const isAnyLeader =
      faction === '' || (first.modifiers.includes('character') && matchesUnit(faction ?? '', discourse.context));
    const guard = isAnyLeader ? { conditions: ['if leading'] } : { requirements: [`led by ${formatNoun(first)}`] };
    discourse.unit = addGuard(discourse.unit ?? createParty('own'), guard);
    discourse.subject = { ...discourse.unit, scope: { kind: 'character' } };
    return discourse.unit;
  }
  const slots = sortNouns(nouns);
  if (slots.weapons.length > 0 || slots.target.length > 0) return resolveAttack(slots, discourse);
  // "Makes a Normal move" and the like.
  if (nouns.some(noun => noun.link === t.Makes || noun.link === t.With || noun.link === t.By)) {
    return addGuard(resolveNouns([first], discourse), { requirements: [nouns.map(formatNoun).join(' ')] });
  }
  const antecedent = discourse.unit;
  const party = resolveParty(nouns, discourse, false);
  // "That test" and the like name no models, and replace no antecedent.
  if (party.side === 'unresolved' && !first.head && !first.pronoun && isAnaphoric(first)) return party;
  discourse.subject = party;
  if (discourse.unit === antecedent && (party.side !== 'own' || party.scope.kind === 'unit' || party.requirements.length > 0)) {
    discourse.unit = party;
  }
  return { ...party, isProfile: true, isEvent: nouns.some(noun => getStates(noun).some(state => state.kind === 'event')) };
}
