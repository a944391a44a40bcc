import type { Guard } from './guards.js';
import { matchesUnit } from './keywords.js';
import type { AbilityContext, Role, Scope } from './types.js';

/** The models that a noun refers to. `other` is a friendly unit that the reader's unit is not. */
export interface Party extends Guard {
  readonly side: 'own' | 'enemy' | 'other' | 'unresolved';
  readonly scope: Scope;
}

/** A resolved noun chain. It has a role when it names attacks or weapons, and none when it names models. */
export interface Referent extends Party {
  readonly role?: Role;
  /** The chain names an event, such as a charge, that a duration can count from. */
  readonly isEvent?: boolean;
  /** The chain names weapons or models, whose profile a roster may already have changed. */
  readonly isProfile?: boolean;
}

/** The antecedents of anaphora, carried from one sentence to the next. */
export interface Discourse {
  readonly context: AbilityContext;
  /** "That unit". */
  unit?: Party;
  /** "It". */
  subject?: Party;
  /** "That attack", "those weapons". */
  attack?: Referent;
  /** The current attack has an explicit enemy target, which "that unit" and "it" may also mean. */
  hasTarget?: boolean;
  damagedWounds?: number;
}

export function createParty(side: Party['side'], kind: Scope['kind'] = 'unit', requirement?: string): Party {
  return { side, scope: { kind }, conditions: [], requirements: requirement ? [requirement] : [] };
}

/** Records the unit that unread text introduces, since a later "that unit" refers to it. */
export function recordAntecedent(text: string, discourse: Discourse): void {
  const mention =
    /\b(?:(?:select|while|when|if|each time) (?:up to )?(?:an?|one|two|one or more)|for each) (?:other |visible )?((?:[^ ,]+,? ){0,8}?)(unit|model)s?\b( from your opponent)?/.exec(
      text,
    );
  // A weapon that the player selects cannot be identified.
  if (/\bselect (?:one|a|up to \w+) [^,.]{0,60}?weapons?\b|^that weapon\b/.test(text) && !mention) {
    discourse.subject = createParty('unresolved');
    discourse.attack = undefined;
  } else if (!mention) {
    if (!discourse.unit && /\b(?:this|the bearer's|this model's) unit\b/.test(text)) discourse.unit = createParty('own');
    if (/\b(?:this model|the bearer)\b(?!'s unit)/.test(text)) discourse.subject ??= createParty('own', 'model');
  }
  if (!mention) return;
  const [, words, head, opponent] = mention;
  const keywords = words.replace(/\bfriendly /, '').trim();
  const isEnemy = opponent !== undefined || /\benemy\b/.test(words);
  if (!words && text.includes(`${head} with this ability`)) return void (discourse.unit = discourse.subject = createParty('own'));
  if (!isEnemy && !keywords && !words) return void (discourse.unit ??= createParty('unresolved'));
  const side = isEnemy ? 'enemy' : !keywords || matchesUnit(keywords, discourse.context) ? 'own' : 'other';
  discourse.unit = discourse.subject = createParty(side, head === 'model' && !isEnemy ? 'model' : 'unit', text);
}
