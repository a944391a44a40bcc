import { createIdentitySpellings } from '../../api/definitions.js';

const singularKeywords = [
  'vehicle',
  'monster',
  'character',
  'psyker',
  'walker',
  'daemon',
  'beast',
  'swarm',
  'fortification',
  'transport',
  'terminator',
];

/** Any other keyword can be given in quotes. */
export const keywords: Record<string, string[]> = {
  ...createIdentitySpellings([
    'infantry',
    'fly',
    'titanic',
    'towering',
    'mounted',
    'aircraft',
    'battleline',
    'epic hero',
    'jump pack',
    'dedicated transport',
    'imperium',
    'chaos',
    'tyranids',
    'necrons',
    'orks',
    'aeldari',
    'xenos',
    'synapse',
    'grenades',
    'smoke',
  ]),
  ...Object.fromEntries(singularKeywords.map(keyword => [keyword, [keyword, `${keyword}s`]])),
};

/** `non` negates the whole list: `non-MONSTER/VEHICLE`. */
export const keywordConditions: Record<string, string[]> = { non: ['non'], ...keywords };

export function meetsKeywordCondition(qualifiers: readonly string[], targetKeywords: readonly string[]): boolean {
  return qualifiers.some(qualifier => targetKeywords.includes(qualifier)) !== qualifiers.includes('non');
}
