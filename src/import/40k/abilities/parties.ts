import { createParty, type Discourse, type Party } from './discourse.js';
import { addGuard } from './guards.js';
import { findNames, matchesUnit, parseTargetKeywords } from './keywords.js';
import type { Noun } from './parser.js';
import type { State } from './phrases.js';
import * as t from './tokens.js';
import type { AbilityContext } from './types.js';

const isArmyRule = ({ source }: AbilityContext): boolean => source === 'army' || source === 'detachment';
export const isAnaphoric = (noun: Noun): boolean =>
  /^(?:that|those|these|such)/.test(noun.determiner ?? '') || /^(?:the|this) attack$/.test(formatNoun(noun));
const getWords = (noun: Noun): string => noun.modifiers.filter(word => !/^(?:friendly|enemy)$/.test(word)).join(' ');
export const getStates = (noun: Noun): State[] => noun.states.map(state => t.decodePhrase<State>(state));
export const formatNoun = (noun: Noun): string =>
  noun.pronoun?.image ?? [noun.determiner, ...noun.modifiers, noun.head].filter(Boolean).join(' ');

/** Whether `noun` matches `pattern` and has no qualifiers. */
export function isPlainNoun(noun: Noun, pattern: RegExp): boolean {
  return pattern.test(formatNoun(noun)) && noun.states.length + noun.restrictions.length === 0;
}

/** Resolves a noun that names friendly models by keyword, against the keywords of the unit. */
function resolveFriendly(noun: Noun, { context }: Discourse): Party {
  if (noun.restrictions.some(text => /disembarked from this|embarked within this/.test(text))) return createParty('other');
  const words = getWords(noun);
  if (words && !matchesUnit(words, context)) {
    // A participle, as in "a guided unit", is a state that any unit may be in.
    const isState = /^[a-z-]+ed$/.test(words) && !/^(?:mounted|damned|possessed)$/.test(words);
    return isState ? createParty('own', 'unit', formatNoun(noun)) : createParty('other');
  }
  return createParty('own', noun.head === 'model' ? 'model' : 'unit', isArmyRule(context) ? undefined : formatNoun(noun));
}

function resolveEnemy(noun: Noun): Party {
  const words = getWords(noun);
  const negation = /^non-[a-z/]+$/.test(words) ? 'non-' : '';
  const keywords = words ? parseTargetKeywords(words.slice(negation.length)) : [];
  const isIndefinite =
    noun.pronoun?.tokenType === t.TargetNoun || (!noun.pronoun && /^(?:an?|one or more|)$/.test(noun.determiner ?? ''));
  if (!keywords || !isIndefinite) return createParty('enemy', 'unit', `targets ${formatNoun(noun)}`);
  return addGuard(createParty('enemy'), { conditions: keywords.length > 0 ? [`against ${negation}${keywords.join('/')}`] : [] });
}

function resolveNoun(noun: Noun, discourse: Discourse): Party {
  const { context, unit, subject } = discourse;
  const pronoun = noun.pronoun?.image;
  const words = getWords(noun);
  if (noun.pronoun?.tokenType === t.ChosenTarget) return createParty('enemy', 'unit', pronoun);
  if (noun.pronoun?.tokenType === t.TargetNoun)
    return discourse.attack?.role === 'defence' ? discourse.attack : createParty('unresolved');
  if (pronoun === 'it' || pronoun === 'they') return subject ?? createParty('unresolved');
  if (pronoun === 'its unit') return { ...(subject ?? createParty('unresolved')), scope: { kind: 'unit' } };
  if (pronoun) return createParty('own', pronoun.endsWith('unit') ? 'unit' : 'model');
  if (noun.determiner === 'this') return createParty('own', noun.head === 'unit' ? 'unit' : 'model');
  if (noun.modifiers.includes('enemy') || words === 'attacking')
    return createParty('enemy', 'unit', isAnaphoric(noun) || words ? formatNoun(noun) : undefined);
  if (isAnaphoric(noun)) {
    const antecedent =
      (noun.head === 'model' && subject && subject.side !== 'enemy' ? subject : unit) ?? createParty('unresolved');
    // "That Shaper model" is one model of the antecedent, unless the antecedent was selected as such.
    const isNarrowed = words !== '' && noun.head !== 'unit' && antecedent.side === 'own' && antecedent.scope.kind === 'unit';
    return isNarrowed ? createParty('unresolved') : antecedent;
  }
  if (noun.modifiers.includes('friendly') || getStates(noun).some(state => state.kind === 'army'))
    return resolveFriendly(noun, discourse);
  const modelNames = findNames(words, context.modelNames);
  if (modelNames.length > 0) return { ...createParty('own'), scope: { kind: 'model', modelNames } };
  if (words && noun.head) {
    // Without "friendly", a distance or an army rule, unknown words may name the unit's own models.
    const party = resolveFriendly(noun, discourse);
    return party.side === 'other' && !isArmyRule(context) && noun.restrictions.length === 0 ? createParty('unresolved') : party;
  }
  if (words && matchesUnit(words, context)) return createParty('own', 'model');
  if (!words && noun.restrictions.some(text => text.includes('affected by this'))) return createParty('other');
  if (!words && !unit && noun.head && isArmyRule(context)) return createParty('own', 'unit', formatNoun(noun));
  return !words && unit ? addGuard(unit, { requirements: [formatNoun(noun)] }) : createParty('unresolved');
}

/** Narrows a unit to some of its models: "Bodyguard models in that unit". */
function selectModels(party: Party, noun: Noun, { context }: Discourse): Party {
  const words = getWords(noun);
  if (party.side !== 'own' || (!words && noun.head === 'model' && /^(?:an?|each|all|)$/.test(noun.determiner ?? '')))
    return party;
  if (words === 'bodyguard' || (words === 'character' && noun.determiner !== 'one')) return { ...party, scope: { kind: words } };
  const modelNames = findNames(words, context.modelNames);
  if (modelNames.length > 0) return { ...party, scope: { kind: 'model', modelNames } };
  // The datasheet's own keyword selects its own models, and none of those attached to it.
  return words && matchesUnit(words, context) ? { ...party, scope: { kind: 'model' } } : createParty('unresolved');
}

/** Applies the qualifiers of `noun`, which refers to `party`. */
function qualifyParty(party: Party, noun: Noun, discourse: Discourse, isTarget: boolean): Party {
  let result = addGuard(party, { requirements: noun.restrictions });
  const isOwn = party.side === 'own';
  // "That unit" may be a led unit, whose keywords the context does not have.
  const isDefinite = noun.pronoun !== undefined || /^th(?:is|at)$/.test(noun.determiner ?? '');
  getStates(noun).forEach((state, index) => {
    let conditions: string[] | undefined;
    if (state.kind === 'army' || (state.kind === 'always' && isOwn)) conditions = [];
    else if (state.kind === 'leading' && isOwn) {
      conditions = ['if leading'];
      discourse.unit = addGuard({ ...result, scope: { kind: 'unit' as const } }, { conditions });
    } else if (state.kind === 'event' || state.kind === 'condition') {
      const isSymmetric = /half range|^if S /.test(state.condition ?? '');
      if (isOwn || isSymmetric) conditions = state.condition ? [state.condition] : [];
    } else if (state.kind === 'strength' && (isOwn || isTarget)) {
      conditions = [`if ${state.isNegated ? 'not ' : ''}${isOwn ? '' : 'target '}below ${state.level} strength`];
    } else if (state.kind === 'damaged' && isOwn) {
      conditions = ['if damaged'];
      discourse.damagedWounds = state.maxWounds;
    } else if (state.kind === 'keywords' && party.side === 'enemy' && isTarget) {
      const keywords = parseTargetKeywords(state.list);
      conditions = keywords && [`against ${state.isNegated ? 'non-' : ''}${keywords.join('/')}`];
    } else if (state.kind === 'keywords' && isOwn && isDefinite && noun.states[index].image.startsWith('(')) {
      // An exclusion from a definite unit removes some of its models.
      conditions = [];
      const isBodyguard = /^character(?:s| models)$/.test(state.list);
      const excludedModelNames = findNames(state.list.replace(/^the /, ''), discourse.context.modelNames);
      if (isBodyguard) result = { ...result, scope: { kind: 'bodyguard' } };
      else if (excludedModelNames.length > 0) result = { ...result, scope: { kind: 'model', excludedModelNames } };
      else result = { ...result, side: 'unresolved' };
    } else if (
      state.kind === 'keywords' &&
      isOwn &&
      !isDefinite &&
      !/\b(?:that|with|within|in)\b/.test(state.list.replace('that can', ''))
    ) {
      conditions = [];
      if (matchesUnit(state.list, discourse.context) === state.isNegated) result = { ...result, side: 'other' };
    }
    result = addGuard(result, conditions ? { conditions } : { requirements: [noun.states[index].image] });
  });
  return result;
}

/** Resolves the nouns on one side of an attack: "a model in this unit", "that unit's Character models". */
export function resolveParty(nouns: readonly Noun[], discourse: Discourse, isEnemyTarget: boolean): Party {
  const baseIndex = Math.max(
    0,
    nouns.findLastIndex(noun => noun.link === t.In),
  );
  const base = nouns[baseIndex];
  let party = qualifyParty(isEnemyTarget ? resolveEnemy(base) : resolveNoun(base, discourse), base, discourse, isEnemyTarget);
  for (const noun of nouns) {
    if (noun === base) continue;
    if (noun.link === t.Is && isEnemyTarget) party = addGuard(party, resolveEnemy(noun));
    else if (noun.link === t.Is || party.side === 'enemy') party = addGuard(party, { requirements: [formatNoun(noun)] });
    else if (noun.link === t.Possessive && formatNoun(noun) === 'unit') party = { ...party, scope: { kind: 'unit' } };
    else party = selectModels(party, noun, discourse);
    party = qualifyParty(party, noun, discourse, isEnemyTarget);
  }
  return party;
}
