// Finds the rules that a table gives outside its Keywords column: in a name, or in a column for each rule.
import { isBlank, splitList, parseWeaponAbility, parseTraits } from '../datasheet.js';
import { FileError } from '../../../base/file-error.js';
import { sanitizeText } from '../../io/text.js';
import type { ClauseBinder } from '../../clause-binder.js';

function isRule(text: string, clauseBinder: ClauseBinder): boolean {
  return parseWeaponAbility(text, clauseBinder) !== undefined || parseTraits(text, clauseBinder).recognized.length > 0;
}

/**
 * Splits `Lance [Twin-linked, Melta 2]` into the name and its rules. Parentheses also hold modes and remarks, so every item
 * in them must be a rule, where one suffices in square brackets.
 */
export function splitNameAndRules(cell: string, clauseBinder: ClauseBinder): { name: string; rules: string[] } {
  const rules: string[] = [];
  const name = cell.replace(/\[([^[\]]*)\]|\(([^()]*)\)/g, (match, bracketed?: string, parenthesized?: string) => {
    const items = splitList(bracketed ?? parenthesized);
    const ruleCount = items.filter(item => isRule(item, clauseBinder)).length;
    if (ruleCount === 0 || (bracketed === undefined && ruleCount < items.length)) return match;
    rules.push(...items);
    return '';
  });
  return { name: name.trim(), rules };
}

/** Removes what a header adds to the rule's name, as in `Lethal_Hits?` or `Sustained Hits (X)`. */
function getRuleName(header: string): string {
  return header.replace(/\(.*\)|[?_,;]| x$/gi, ' ').trim();
}

/** Whether `header` names a rule, alone or with a value. */
export function isRuleHeader(header: string, clauseBinder: ClauseBinder): boolean {
  return ['', ' 2', ' 4+', ' vehicle 4+'].some(value => isRule(getRuleName(header) + value, clauseBinder));
}

/** The rules that `cell` gives in the rule column `header`: none for a false value. */
export function parseRuleCell(header: string, cell: string, line: number, clauseBinder: ClauseBinder): string[] {
  if (isBlank(cell) || /^(false|no?|0|[✗✘☐])$/i.test(cell)) return [];
  const ruleName = getRuleName(header);
  const isTrue = /^(true|y|yes|x|[✓✔☑✅]\ufe0f?)$/iu.test(cell) || (cell === '1' && isRule(ruleName, clauseBinder));
  const rules = isTrue ? [ruleName] : splitList(cell).map(value => `${ruleName} ${value}`);
  if (rules.every(rule => isRule(rule, clauseBinder))) return rules;
  throw new FileError(
    `Line ${line}: "${sanitizeText(cell)}" is not a valid value for the column "${header}". Write the rule's number or roll, or TRUE or FALSE if it has none.`,
  );
}
