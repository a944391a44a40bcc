/** Words that show an effect on attack, damage or save dice. */
const dicePattern = new RegExp(
  [
    String.raw`\b(?:hit|wound|damage|save) rolls?\b|\bsaving throw|\bto (?:hit|wound)\b|\bcritical (?:hit|wound)|\bmortal wound`,
    String.raw`feel no pain|invulnerable|\binsv\b|\bstealth\b(?! drone| battlesuit)|benefit of cover|fights? first|deadly demise|miracle dice? (?:roll|to|for)`,
    String.raw`\b(?:attacks?|strength|damage|toughness|wounds|save|skill)(?:,| and| or)?[a-z ,]{0,40}? characteristics?\b|armour penetration`,
    String.raw`(?:ballistic|weapon) skill|\b(?:ap|bs|ws|sv)\b|[+-]\d ?[asdtw]\b|number of attacks|additional (?:hits?|attacks?)`,
    String.raw`\[(?!(?:assault|pistol|close-quarters)\])|lethal hits|sustained hits|devastating wounds|twin-linked|ignores cover|\banti-`,
    String.raw`re-roll (?:an? |the )?(?:hit|wound)|\b(?:strength|toughness) of (?!\d)|determine the a\b|hits are (?:successfully )?scored|command phase, (?:this model|the bearer) regains`,
    String.raw`\b(?:add \d+ to|subtract \d+ from|improve|worsen) the (?:attacks|strength|damage|toughness|wounds|save)\b`,
    String.raw`automatically (?:hit|wound)|(?:can|may) (?:shoot|fight) (?:again|after|one additional|a second|before)|do not remove|any or all modifiers(?!.{0,40}(?:move|leadership|test|advance|charge|objective))`,
  ].join('|'),
);

/** Words that introduce a choice, a cost or a random gate, which also governs the sentences that follow. */
const choicePattern =
  /(?<!\b(?:is|are|be|been|was) )\b(?:select|choose|chosen|spend|discard|once per|twice per|can (?:use|activate|call|make|be empowered)|roll (?:[a-z]+ )?\d?d[36]|(?<!modifiers to )the following|below:|if (?:it|you|they) do(?:es)?)\b/;

/** Words with which a clause limits the effect next to it. */
const limitPattern =
  /^(?:attacks made by [a-z ]+$|against )|\b(?:only|unless|except|excluding|but|instead|maximum|for (?:each|every)|up to|cumulative|provided|per)\b/;

const conditionPattern =
  /^\(?(?:if|while|when|whenever|each time|at|in|on|after|before|during|for|once|until|unless|the first|just)\b/;

export const mentionsDice = (text: string): boolean => dicePattern.test(text);
export const mentionsChoice = (text: string): boolean => choicePattern.test(text);
export const mentionsLimit = (text: string): boolean =>
  limitPattern.test(text) && !/\bcan(?:not| only) be (?:targeted|selected)/.test(text);
export const startsCondition = (text: string): boolean => conditionPattern.test(text);
