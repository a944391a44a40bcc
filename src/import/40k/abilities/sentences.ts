/** One sentence in lower case, without markup. An item of a list is prefixed with the list's introduction. */
export interface Sentence {
  readonly text: string;
  /** The heading or `Label:` that the sentence stands under. */
  readonly label?: string;
  /** The sentence is an `Or:` item: an alternative to the item before it. */
  readonly isAlternative?: boolean;
}

type Replacements = readonly (readonly [pattern: RegExp, replacement: string])[];

const characterReplacements: Replacements = [
  [/[‘’`]/g, "'"],
  [/[“”″]|''/g, '"'],
  [/[‐-―−]/g, '-'],
  [/\r\n?/g, '\n'],
  [/[^\S\n]{2,}|[^\S\n ]/g, ' '],
  [/ ?[■▪•▫◦●] ?/g, '\n- '],
  [/\bre ?roll/g, 're-roll'],
];

/** Variant wordings and recurring misprints, rewritten to the form that the grammar reads. */
const wordingReplacements: Replacements = [
  [/ \(excluding attacks that target ([^()]{1,60})\)/g, ' that targets a unit (excluding $1)'],
  [
    /\bselect one of the following abilities (?:for|to apply to) ([^:.,]{1,80}?weapons[^:.,]{0,60}?)(?: to gain)?(?: until the end of the phase)?:/g,
    'select one of the following, $1 have:',
  ],
  [/\) (?=that attack has)/g, '), '],
  [/\barmor\b/g, 'armour'],
  [/\babilt(y|ies)\b/g, 'abilit$1'],
  [/\]\]|\}/g, ']'],
  [/\bwhich (?=targets?\b|is\b)/g, 'that '],
  [/\b(?:when|while) targeting\b/g, 'if that attack targets'],
  [/(,|\band|\bor) to (the (?:hit|wound) roll)/g, '$1 $2'],
  [/\b(add \d) the\b/g, '$1 to the'],
  [/\bthis invulnerable save is improved to (\d\+)/g, 'it has a $1 invulnerable save'],
  [/\badd an additional (\d)/g, 'add $1'],
  [/\b(hit|wound)s?(?: roll (?:or )?| of )1\b/g, '$1 roll of 1'],
  [/\bwounds rolls\b/g, 'wound rolls'],
  [/\bis allocated (the bearer|this model)/g, 'is allocated to $1'],
  [/\b(subtract \d) form\b/g, '$1 from'],
  [/\ba model within this unit\b/g, 'a model in this unit'],
  // Who may take an enhancement was decided when the list was built.
  [/^(?!\(?(?:in|at|if|when|while|during|once|against|melee|ranged)\b)[^.\n]{1,140} only\)?:? ?\n/, ''],
  [/\bthis (unit|model)s (?=melee|ranged|attacks)/g, "this $1's "],
  [/\b(add \d to the (?:attacks|strength|damage)) and add\b/g, '$1 characteristic and add'],
  [/(?<=this unit [a-z ]{1,30}, )ranged attacks that have (\[[a-z -]+\]) also have/g, "this unit's ranged $1 attacks have"],
  [/\bwhilst\b/g, 'while'],
  [/\bmodel's in\b/g, 'models in'],
  [
    /\bweapons (?:that )?(it|this model|this unit|the bearer|models in this unit) (?:is|are) equipped with/g,
    'weapons equipped by $1',
  ],
  [/\b(to|of|improve) bearer's/g, "$1 the bearer's"],
  [/\b(models?|units?) only,/g, '$1 only.'],
  // A roll and its outcome are one sentence.
  [/\b(roll one d6)\. (on a)\b/g, '$1: $2'],
  [/\b(from play)\. ((?:the|that) destroyed model|that model|it) can fight/g, '$1; $2 can fight'],
  [/\bunmodifed\b/g, 'unmodified'],
  [/\bhalf strength\b/g, 'half-strength'],
  [/\be\.g\./g, 'for example'],
  [/ ?\((?:to a minimum of [01]|see [^()]{1,60}|note that [^()]{1,160}|rounding up)\)/g, ''],
  [/\bdesigner'?s'? note:[^\n]*/g, ''],
  // A line that ends in a function word or a comma was wrapped in mid-sentence.
  [/(,|\b(?:the|an?|of|to|in|and|or|your|that|this|by|from|with|is)) ?\n ?(?![-\n])/g, '$1 '],
];

const bulletPattern = /^-+(?!\d) ?/;
const continuationPattern = /(?:\b(?:have|has|can|to|re-roll)|'s)$/;
/** A complete statement whose conditions follow as a list. */
const conditionListPattern = /^(?=.*\b(?:have|can re-roll) .)(?=.*\bif (?:any|all) of the following appl)/;
const labelPattern =
  /^(?!(?:or|if|while|when|each|in|at|on|this|that|once|until|for|select|roll)\b)([^\s:,.[(]+(?: [^\s:,.[]+){0,4}): (?=\S)/;
const headingPattern =
  /^(?!(?:if|while|when|each|in)\b)(?!.*\b(?:has|have|can|is|are|only|add|re-roll)\b)[^\s.,:+[]+(?: [^\s.,:+[]+){0,5}:?$/;

function applyReplacements(text: string, replacements: Replacements): string {
  return replacements.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
}

/** Removes markup, and normalises case, punctuation, white space and bullets. */
export function normalizeText(text: string): string {
  // A line that starts in lower case continues the line before it.
  const unwrapped = text.replace(/[*^_]|<\/?[a-z]{1,6}>/g, '').replace(/([a-z,]) ?\r?\n(?=[a-z])/g, '$1 ');
  return applyReplacements(unwrapped.toLowerCase(), characterReplacements).trim();
}

/** Splits normalised text into sentences, and distributes the introduction of each list over its items. */
export function splitSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let heading: string | undefined;
  let introduction = '';
  let nestedIntroduction = '';
  // An introduction that no bullet follows governs all the remaining lines.
  let isUnmarkedList = false;
  const lines = applyReplacements(text, wordingReplacements)
    .split('\n')
    .flatMap(line => line.trim() || []);

  lines.forEach((line, lineIndex) => {
    const isItem = bulletPattern.test(line) || isUnmarkedList;
    const precedesBullet = bulletPattern.test(lines[lineIndex + 1] ?? '');
    let body = line.replace(bulletPattern, '');
    if (!isItem) introduction = nestedIntroduction = '';
    if (
      !isItem &&
      lineIndex < lines.length - 1 &&
      headingPattern.test(body) &&
      !/^(?:this|that|the bearer|friendly)\b|\b(?:attacks|units?|models?):$/.test(body)
    ) {
      heading = body.replace(/:$/, '');
      return;
    }
    const isAlternative = /^or\b/.test(body);
    body = body.replace(/^or\b[:,]? ?/, '');
    const inlineLabel = labelPattern.exec(body);
    const label = inlineLabel?.[1] ?? heading;
    const pieces = body
      .slice(inlineLabel?.[0].length)
      .split(/\.(?: |$)/)
      .flatMap(piece => piece.trim() || []);

    pieces.forEach((piece, pieceIndex) => {
      const listPrefix = isItem ? joinItem(introduction, nestedIntroduction) : '';
      const prefix = pieceIndex === 0 || !continuationPattern.test(listPrefix) ? listPrefix : '';
      const isLastPiece = pieceIndex === pieces.length - 1 && lineIndex < lines.length - 1;
      const isIntroduction =
        isLastPiece &&
        !conditionListPattern.test(piece) &&
        (piece.endsWith(':') || (precedesBullet && ((!line.endsWith('.') && !isItem) || /\bfollowing\b/.test(piece))));
      isUnmarkedList ||= isIntroduction && !precedesBullet;
      if (!isIntroduction)
        sentences.push({ text: joinItem(prefix, piece), label, isAlternative: isAlternative && pieceIndex === 0 });
      else if (isItem) nestedIntroduction = piece.replace(/:$/, '');
      else introduction = piece.replace(/:$/, '');
    });
  });
  return sentences;
}

function joinItem(introduction: string, item: string): string {
  if (!introduction || !item) return introduction || item;
  // An item may repeat the subject of its introduction.
  if (/^this (?:unit|model) has$/.test(introduction) && item.startsWith('this ')) return item;
  const isContinuation = continuationPattern.test(introduction) || /^(?:have|has|can)\b/.test(item);
  return `${introduction}${isContinuation ? ' ' : ', '}${item}`;
}
