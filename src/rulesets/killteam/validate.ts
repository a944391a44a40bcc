// Rejects incomplete or contradictory operatives and weapons.
import { throwDiagnostic } from '../../base/diagnostic.js';
import { getRuleSpan } from '../api/matchup.js';
import type { StatementCache } from '../api/statement-cache.js';
import type { MetricKeys } from '../api/ruleset.js';
import { validateFight } from './fight/validate.js';
import type { KillTeamMatchup, Operative, Weapon } from './profiles.js';
import { validateShooting } from './shoot/validate.js';

export function validateMatchup(matchup: KillTeamMatchup, cache: StatementCache): MetricKeys {
  for (const group of matchup.left) {
    if (group.attacks.length === 0)
      throwDiagnostic('missing', group.span, 'This operative has no weapon.', 'Give it one, such as `4 attacks hit 3+ dmg 3/4`.');
    validateOperative(group);
  }
  for (const group of matchup.right) validateOperative(group);
  return matchup.kind === 'fights' ? validateFight(matchup) : validateShooting(matchup, cache);
}

function validateOperative(group: Operative): void {
  for (const weapon of group.attacks) validateWeapon(weapon, group);
  const { wounds, woundsLeft, woundsLost } = group.model;
  if (woundsLeft === undefined && woundsLost === undefined) return;
  const span = getRuleSpan(group, woundsLeft === undefined ? 'woundsLost' : 'woundsLeft');
  if (woundsLeft !== undefined && woundsLost !== undefined)
    throwDiagnostic(
      'contradiction',
      span,
      'The current wounds are given both ways, as wounds left and as wounds lost.',
      'Keep one.',
    );
  if (wounds === undefined)
    throwDiagnostic('missing', span, 'Current wounds need the starting wounds beside them.', 'Add them, as in `W12`.');
  if (woundsLeft! > wounds)
    throwDiagnostic('bad-value', span, `An operative of W${wounds} cannot have ${woundsLeft} wounds left.`, 'Give a larger `W`.');
  if (woundsLost! >= wounds)
    throwDiagnostic(
      'bad-value',
      span,
      `An operative of W${wounds} that has lost ${woundsLost} is already incapacitated.`,
      'Give a larger `W`.',
    );
}

function validateWeapon({ attacks, hit, damage, heavy }: Weapon, group: Operative): void {
  const fix = 'To add a named rule to a weapon, use `with`.';
  if (attacks === undefined)
    throwDiagnostic('missing', group.span, 'This weapon has no Attacks.', `Add them, as in \`4 attacks\`. ${fix}`);
  if (hit === undefined) throwDiagnostic('missing', group.span, 'This weapon has no Hit stat.', 'Add it, as in `hit 3+`.');
  if (damage === undefined)
    throwDiagnostic('missing', group.span, 'This weapon has no Damage.', 'Add normal and critical, as in `dmg 3/4`.');
  if (heavy === undefined || !group.model.moved?.some(({ value }) => value !== heavy)) return;
  throwDiagnostic(
    'contradiction',
    getRuleSpan(group, 'moved'),
    `A Heavy weapon cannot be used by an operative that has moved${heavy === 'never' ? '' : `, except by a ${heavy}`}.`,
    heavy === 'never' ? 'Remove `moved`, or use another weapon.' : `If that was its only move, write \`moved (${heavy})\`.`,
  );
}
