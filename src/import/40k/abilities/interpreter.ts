import { readAction, type Change } from './effects.js';
import { matchesUnit } from './keywords.js';
import { parseSentence, type Action, type Clause, type Noun, type ParsedClause } from './parser.js';
import type { Adverbial } from './phrases.js';
import { createParty, recordAntecedent, type Discourse, type Referent } from './discourse.js';
import { mergeGuards, type Guard } from './guards.js';
import { isPlainNoun } from './parties.js';
import { resolveNouns } from './referents.js';
import { mentionsChoice, mentionsDice, mentionsLimit, startsCondition } from './relevance.js';
import { decodePhrase, Ignore, Targets } from './tokens.js';

/** A change, with the attacks or models that it applies to and all that guards it. */
export interface BoundChange {
  change: Change;
  referent: Referent;
  guard: Guard;
  /** `hit` or `wound`, when the change applies only to critical rolls of that kind. */
  criticalRoll?: string;
  /** The change takes the place of an earlier one. */
  isReplacement?: boolean;
}

const noGuard = mergeGuards();

/** Binds the changes of one sentence, from left to right. A condition governs what follows it, or what it directly follows. */
class SentenceInterpreter {
  readonly changes: BoundChange[] = [];
  isUnderstood = true;
  private guard = noGuard;
  /** The part of `guard` that precedes the first trigger or statement, and so governs the whole sentence. */
  private openingGuard?: Guard;
  private triggers: Referent[] = [];
  private subject?: Referent;
  /** The models of a trigger that names no attack: "each time this unit is selected to shoot". */
  private eventSubject?: Referent;
  private hasAlternativeTriggers = false;
  private criticalRoll?: string;
  private isAfterEvent = false;
  private isReplacement = false;
  /** The index of the first change that a trailing condition would govern. */
  private runStart = 0;

  constructor(private readonly discourse: Discourse) {}

  interpret(clauses: readonly ParsedClause[]): void {
    clauses.forEach((parsed, index) => {
      const { clause, joiner, text } = parsed;
      const isAfterChange = this.changes.length > this.runStart;
      const isTrailing = isAfterChange && (joiner === '' || (joiner === ',' && index === clauses.length - 1));
      if (joiner.includes(',') && joiner.includes('and')) this.runStart = this.changes.length;

      if (clause.kind === 'statement') this.readStatement(clause, joiner);
      else if (clause.kind === 'unknown') this.readUnknown(parsed, isTrailing, clauses.slice(index + 1));
      else if (clause.kind === 'trigger') this.readTrigger(clause.nouns, parsed, isTrailing);
      else if (clause.kind === 'condition') this.addGuard(this.readCondition(clause.nouns, parsed), isTrailing);
      else if (clause.kind === 'adverbial') this.addGuard(this.readAdverbial(decodePhrase(clause.token), text), isTrailing);
      else if (isTrailing) this.isUnderstood = false;
      else this.criticalRoll = /hit|wound/.exec(text)![0];
    });
  }

  private addGuard(guard: Partial<Guard> | undefined, isTrailing: boolean): void {
    if (!guard) return;
    if (!isTrailing) this.guard = mergeGuards(this.guard, guard);
    else for (const bound of this.changes.slice(this.runStart)) bound.guard = mergeGuards(bound.guard, guard);
    this.runStart = this.changes.length;
  }

  private readAdverbial(adverbial: Adverbial, text: string): Partial<Guard> | undefined {
    switch (adverbial.kind) {
      case 'condition':
        return { conditions: [adverbial.condition] };
      case 'duration':
        return this.isAfterEvent ? undefined : { requirements: [text] };
      case 'fact':
        return { requirements: [text] };
      case 'faction':
        return matchesUnit(adverbial.keyword, this.discourse.context) ? undefined : { requirements: [text] };
      case 'instead':
        this.isReplacement = true;
        for (const bound of this.changes.slice(this.runStart)) bound.isReplacement = true;
    }
    return undefined;
  }

  private readCondition(nouns: Noun[], { text, joiner }: ParsedClause): Guard {
    const { discourse } = this;
    const unknownFact = { conditions: [], requirements: [text] };
    // After an attack with a target, "that unit" and "it" may be either side; only the attacker charges or stays stationary.
    const isAmbiguous = discourse.hasTarget && /^\w+ (?:it|that (?:enemy )?unit) /.test(text) && !/charge|stationary/.test(text);
    if (isAmbiguous) {
      const attackConditions = discourse.attack?.conditions ?? [];
      const isTarget =
        attackConditions.some(condition => condition.includes(' target ')) ||
        / that enemy unit /.test(text) ||
        (/ that unit /.test(text) && !attackConditions.includes('if leading') && discourse.unit?.requirements.length !== 1);
      if (!isTarget) return unknownFact;
      nouns[0] = { ...nouns[0], link: Targets, pronoun: undefined, determiner: 'a' };
    }
    if (joiner.includes('or')) this.guard = { ...this.guard, conditions: this.guard.conditions.slice(0, -1) };
    const referent = resolveNouns(nouns, discourse);
    const isInformative = nouns.some(noun => noun.states.length > 0) || (referent.role && referent.conditions.length > 0);
    const isTestable = referent.side === 'own' && isInformative && !joiner.includes('or') && referent.requirements.length === 0;
    const changesWeapons = referent.role && referent.scope.weapons !== discourse.attack?.scope.weapons;
    this.isAfterEvent ||=
      referent.isEvent === true || referent.conditions.some(condition => /charged|stationary/.test(condition));
    if (referent.isEvent) this.eventSubject = { ...referent, isProfile: false };
    if (changesWeapons) this.isUnderstood = false;
    if (isTestable) return referent;
    return { conditions: referent.side === 'own' && !joiner.includes('or') ? referent.conditions : [], requirements: [text] };
  }

  private readTrigger(nouns: Noun[], { joiner, text }: ParsedClause, isTrailing: boolean): void {
    const isSecondVerb = /^makes? /.test(text);
    if (isSecondVerb) nouns[0].determiner = 'its';
    if (!isSecondVerb && !isTrailing) {
      if (this.changes.length > 0) this.guard = this.openingGuard ?? noGuard;
      this.discourse.hasTarget = false;
      this.criticalRoll = undefined;
    }
    const referent = resolveNouns(nouns, this.discourse);
    if (!referent.role || isTrailing) {
      this.isAfterEvent = referent.isEvent === true;
      if (this.isAfterEvent) this.eventSubject = { ...referent, isProfile: false };
      const isTestable = referent.side === 'own' && this.isAfterEvent && !joiner.includes('or');
      return this.addGuard(isTestable ? referent : { requirements: [text] }, isTrailing);
    }
    if (isSecondVerb && !joiner.includes('or')) this.isUnderstood = false;
    this.openingGuard ??= this.guard;
    this.isAfterEvent = false;
    this.subject = undefined;
    this.runStart = this.changes.length;
    this.discourse.attack = { ...referent, ...mergeGuards(referent, this.guard), isProfile: false };
    this.triggers = [...(joiner.includes('or') ? this.triggers : []), this.discourse.attack];
    // "Makes a melee attack in a turn in which it charged" keeps its condition to itself.
    if (this.triggers.length > 1 && isSecondVerb) this.hasAlternativeTriggers = true;
  }

  private readStatement({ subject, actions }: Extract<Clause, { kind: 'statement' }>, joiner: string): void {
    this.openingGuard ??= this.guard;
    if (subject) this.subject = this.resolveOwner(subject);
    actions.forEach((action, actionIndex) => {
      const changes = readAction(action, this.discourse.context);
      const referents = this.findReferents(action, subject !== undefined);
      changes.forEach((change, changeIndex) => {
        const isAlternative =
          change.isAlternative ||
          (actionIndex + changeIndex === 0 && /(?<!\/)\bor\b/.test(joiner) && action.verb.tokenType !== Ignore);
        const owners = change.scope ? [createParty('own', change.scope, change.requirement)] : referents;
        for (const owner of owners) this.bindChange({ ...change, isAlternative }, owner);
      });
    });
  }

  private resolveOwner(nouns: Noun[]): Referent {
    const referent = resolveNouns(nouns, this.discourse);
    if (referent.role) this.discourse.attack = { ...referent, ...mergeGuards(referent, this.guard) };
    return referent;
  }

  private findReferents(action: Action, hasSubject: boolean): Referent[] {
    const isThatAttack = action.owner?.length === 1 && isPlainNoun(action.owner[0], /^that attack$/);
    if (action.owner && !(isThatAttack && this.triggers.length > 0)) return [this.resolveOwner(action.owner)];
    if (this.subject && (hasSubject || this.triggers.length === 0)) return [this.subject];
    if (this.triggers.length > 0) return this.triggers;
    // An event names no weapons, so it cannot own a characteristic.
    const eventSubject = action.statistics?.image.includes('characteristic') ? undefined : this.eventSubject;
    return [eventSubject ?? this.discourse.attack ?? createParty('unresolved')];
  }

  private bindChange(change: Change, owner: Referent): void {
    const trigger = this.triggers.includes(owner) ? undefined : this.triggers.at(-1);
    // "Each time it makes an attack, it can re-roll the Hit roll": the subject stands for the attack.
    const referent = !owner.role && !change.isModelRule && trigger && owner.side === trigger.side ? trigger : owner;
    const isInsideTrigger = trigger && (trigger.role === 'defence' || !change.isModelRule || this.changes.length === 0);
    const isEarlierAlternative = this.hasAlternativeTriggers && referent !== this.triggers.at(-1);
    const guard = mergeGuards(referent, isEarlierAlternative ? noGuard : this.guard, isInsideTrigger ? trigger : noGuard);
    if (isEarlierAlternative && guard.requirements.length === 0 && this.guard !== this.openingGuard) this.isUnderstood = false;
    this.changes.push({ change, referent, guard, criticalRoll: this.criticalRoll, isReplacement: this.isReplacement });
  }

  private readUnknown({ text, joiner }: ParsedClause, isTrailing: boolean, following: readonly ParsedClause[]): void {
    const isCondition = startsCondition(text);
    const isAfterChange = this.changes.length > this.runStart;
    // An unread trigger names an attack other than the one that is known, so the changes after it have no referent.
    const namesAttack = /^(?:each time|when)\b.*\battacks?\b/.test(text);
    const governsStatement = isCondition && following.some(({ clause }) => clause.kind === 'statement');
    if (mentionsDice(text) && !governsStatement) this.isUnderstood = false;
    if (isAfterChange && !isCondition && (!joiner.includes('and') || mentionsLimit(text))) this.isUnderstood = false;
    if (isCondition && /\b(?:weapons?|rolls?|pistol|critical|characteristic)\b/.test(text) && this.triggers.length > 0) {
      this.triggers = [createParty('unresolved')];
      this.discourse.attack = undefined;
      if (isTrailing) this.isUnderstood = false;
    }
    if (namesAttack) {
      this.triggers = [];
      this.subject = this.eventSubject = this.discourse.attack = undefined;
    }
    if (isCondition || mentionsChoice(text) || !following[0]?.joiner.includes('and'))
      this.addGuard({ requirements: [text] }, isTrailing);
    recordAntecedent(text, this.discourse);
  }
}

/** In "add 2 to the Attacks characteristic and add 1 to the Strength characteristic of X", both characteristics are those of X. */
function propagateOwners(clauses: readonly ParsedClause[]): void {
  let owner: Noun[] | undefined;
  for (const { clause } of clauses.toReversed()) {
    const action = clause.kind === 'statement' && !clause.subject ? clause.actions[0] : undefined;
    owner = action?.statistics?.image.includes('characteristic') ? (action.owner ??= owner) : undefined;
  }
}

/** The changes that a sentence makes, or undefined when a part of it that matters was not understood. */
export function interpretSentence(sentence: string, discourse: Discourse): BoundChange[] | undefined {
  const interpreter = new SentenceInterpreter(discourse);
  const clauses = parseSentence(sentence);
  propagateOwners(clauses);
  interpreter.interpret(clauses);
  const hasUnreadDice =
    interpreter.changes.length === 0 && clauses.some(({ clause, text }) => clause.kind !== 'statement' && mentionsDice(text));
  return interpreter.isUnderstood && !hasUnreadDice ? interpreter.changes : undefined;
}
