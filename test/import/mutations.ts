// Generators of mutated documents and bytes, for the fuzz tests. WCALC_DEPTH multiplies the run count.
import fc from 'fast-check';
import { encodeUtf8 } from './fixtures.js';

export const numRuns = 200 * Number(process.env.WCALC_DEPTH ?? 1);

/** A script defines this name only if text from the file escapes its quotes or its comment. */
export const injectedName = 'injected';

const fragments = [
  ...['"', '\\"', '”', '")', '\n', '\r', '\u2028'].map(prefix => `${prefix}; let ${injectedName} = T1 #`),
  ...'* - 0 -1 1.5 7+ 999 1e99 100000 D3 D7 9D6 d6-20 N/A none Melee Pistol Torrent Blast Character Stealth model unit upgrade'.split(
    ' ',
  ),
  ...'" \\ # ; , { } ( [ < & ➤ \n \r \u2028 \ud800 \0 vs and __proto__ constructor'.split(' '),
  ...[
    '',
    'Extra Attacks',
    '➤ Arc gun - low',
    'Warden',
    'Bite',
    'Multiattack',
    'Invulnerable Save',
    'Anti-"x" 2+',
    'Feel No Pain 1+',
    '4/5',
    'W7',
    'S5, T9',
    '7 pts',
    'Lethal 5+, Lethal 4+',
    'Range 6", Range 8"',
    'Melta 1, Melta 2',
  ],
];
export const fragmentArbitrary = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom(...fragments) },
  fc.string({ unit: 'grapheme', maxLength: 6 }),
);
const indexArbitrary = fc.noBias(fc.nat(1_000_000));
export const createEditsArbitrary = value =>
  fc.array(fc.tuple(indexArbitrary, indexArbitrary, value), { minLength: 1, maxLength: 4 });

function listProperties(node) {
  return Object.entries(node).flatMap(([key, value]) => [
    [node, key],
    ...(value && typeof value === 'object' ? listProperties(value) : []),
  ]);
}

/** Replaces values with generated ones, or with copies of other values in the document. */
export function mutateDocument(document) {
  const value = fc.oneof(
    { weight: 8, arbitrary: fragmentArbitrary },
    fc.integer({ min: -2, max: 1_200 }),
    fc.constantFrom(null, undefined, [], {}, true),
  );
  return createEditsArbitrary(value).map(list => {
    const copy = structuredClone(document);
    for (const [index, otherIndex, replacement] of list) {
      const properties = listProperties(copy);
      if (properties.length === 0) break;
      const [node, key] = properties[index % properties.length];
      const sameKeyValues = properties.filter(([, name]) => name === key).map(([owner]) => owner[key]);
      node[key] = structuredClone(otherIndex % 2 ? replacement : sameKeyValues[(otherIndex >> 1) % sameKeyValues.length]);
    }
    return encodeUtf8(JSON.stringify(copy));
  });
}

export function mutateBytes(bytes) {
  const applySplice = (old, [index, deleteCount, replacement]) =>
    Buffer.concat([
      old.subarray(0, index % old.length),
      encodeUtf8(replacement),
      old.subarray((index % old.length) + (deleteCount % 4)),
    ]);
  return createEditsArbitrary(fragmentArbitrary).map(list => list.reduce(applySplice, bytes));
}

const numbers = ['0', '1', '2', '7', '13', '21', '101', '999', '100001', '99999999999999999999', '-1', '1.5', '1/0', 'D3', '0d6'];

/** Deletes, repeats, copies and replaces the tokens of `text`, which are its words or its lines. */
export function mutateText(text) {
  const applyEdit = (old, [index, otherIndex, [operation, isByLine, fragment]]) => {
    const tokens = old.split(isByLine ? /(?<=\n)/ : /(?<=\W)(?=\w)/);
    const start = index % tokens.length;
    let numberIndex = index % (old.match(/\d+/g)?.length ?? 1);
    return {
      delete: () => tokens.toSpliced(start, 1 + (otherIndex % 3)).join(''),
      repeat: () => tokens.toSpliced(start, 0, tokens[start].repeat(otherIndex % 30)).join(''),
      copy: () => tokens.toSpliced(start, 0, ...tokens.slice(otherIndex % tokens.length).slice(0, 1 + (index % 5))).join(''),
      insert: () => tokens.toSpliced(start, 0, `${fragment} `).join(''),
      number: () => old.replace(/\d+/g, digits => (numberIndex-- === 0 ? numbers[otherIndex % numbers.length] : digits)),
    }[operation]();
  };
  const edit = fc.tuple(fc.constantFrom('delete', 'repeat', 'copy', 'insert', 'number'), fc.boolean(), fragmentArbitrary);
  return createEditsArbitrary(edit).map(list => list.reduce((old, entry) => applyEdit(old, entry) || ' ', text));
}
