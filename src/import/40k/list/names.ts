// Compares the names in a list with those in the data.
import { findClosest } from '../../../language/index.js';
import { normalizeName } from '../../catalogue/names.js';
import { sanitizeText } from '../../io/text.js';
import { computeNameSimilarity } from '../roster/models.js';

/** The words of `name`, in the singular and without articles and conjunctions. */
export function getNameStems(name: string): string[] {
  const words = normalizeName(name.replace(/\bw\//gi, 'with ').replace(/^(\d)x /, '$1 ')).split(' ');
  return words
    .filter(word => !/^(the|and|)$/.test(word))
    .map(word => word.replace(/(?<=..)(ies|ie|y|ves|fe|e?[sz]|e)$/, '').replace('armor', 'armour'));
}

/** Equal for names that differ only in case, accents, punctuation, spacing and grammatical number. */
export function getNameKey(name: string): string {
  return getNameStems(name).join('');
}

/** Describes a line that matches none of `candidates`, with up to three of the nearest. */
export function describeUnmatched(line: number, name: string, candidates: readonly string[]): string {
  const namesByNormalized = new Map(candidates.map(candidate => [normalizeName(candidate), candidate]));
  const correction = findClosest(normalizeName(name), namesByNormalized.keys());
  const nearest = [...namesByNormalized]
    .map(([normalized, candidate]) => ({
      candidate,
      score: normalized === correction ? 2 : computeNameSimilarity(normalizeName(name), normalized),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);
  const [label, names] = nearest.length > 0 ? ['nearest', nearest] : ['the data has', [...namesByNormalized.values()]];
  const suffix = nearest.length === 0 && names.length > 3 ? ', …' : '';
  const suggestions = names.length > 0 ? ` (${label}: ${names.slice(0, 3).join(', ')}${suffix})` : '';
  return `line ${line}: "${sanitizeText(name, 60)}" matches nothing${suggestions}`;
}
