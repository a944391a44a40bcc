// Seeded random matchups, as data for the simulator and as source for the engine.
import { createRandom } from '../../support/scripts.js';

const createConstantDice = n => [0, 6, n];

export function createRandomMatchup(
  seed,
  { edition = 10, fights = false, weapons = 2, devastating = 0.3, hazardous = 0.15, hasBearerWounds = false } = {},
) {
  const { between, pick, sometimes } = createRandom(seed);
  const rerolls = ['1s', 'fails', 'non-crits'];
  const precision = sometimes(weapons > 4 ? 0 : 0.25);
  let strength = between(2, 6);
  const createWeapon = () => ({
    A: pick([createConstantDice(1), createConstantDice(2), createConstantDice(3), [1, 3, 0], [1, 6, 0]]),
    skill: between(2, 5),
    melee: fights || sometimes(0.2),
    // No two weapons are identical, so none share a pool.
    S: sometimes(0.1, [1, 6, (strength += 1)]) ?? createConstantDice((strength += 1)),
    AP: between(0, 3),
    D: pick([createConstantDice(1), createConstantDice(2), createConstantDice(3), [1, 3, 0], [1, 6, 0], [1, 6, 1]]),
    torrent: sometimes(0.1),
    lethal: sometimes(0.25),
    sustained: sometimes(0.25, pick([createConstantDice(1), createConstantDice(2), [1, 3, 0]])),
    devastating: sometimes(devastating),
    antiFly: sometimes(0.2, between(2, 5)),
    blast: sometimes(0.2),
    rapid: sometimes(0.2, pick([createConstantDice(1), [1, 3, 0]])),
    melta: sometimes(0.2, 2),
    heavy: sometimes(0.2),
    lance: sometimes(0.2),
    ignoresCover: sometimes(0.15),
    indirect: sometimes(0.2),
    conversion: sometimes(0.2),
    oneShot: sometimes(0.1),
    precision: precision && sometimes(0.5),
    hazardous: sometimes(hazardous),
    psychic: sometimes(0.25),
    extraAttacks: sometimes(0.25),
    attacksModifier: sometimes(0.2, 1),
    secondToHit: sometimes(0.2, pick([-1, 1])),
    toHit: sometimes(0.3, pick([-2, -1, 1, 2])),
    toWound: sometimes(0.3, pick([-1, 1, 2])),
    critHit: sometimes(0.2, between(3, 5)),
    critWound: sometimes(0.2, between(2, 5)),
    rerollHit: sometimes(0.3, pick(rerolls)),
    rerollWound: sometimes(0.3, pick(rerolls)),
    rerollDamage: sometimes(0.2, pick(['1s', 'low'])),
    ...(weapons <= 4 && {
      oneHit: sometimes(0.2),
      oneWound: sometimes(0.2),
      oneDamage: sometimes(0.1),
      mortals: (edition === 11 || !precision) && sometimes(0.1, pick([createConstantDice(1), [1, 3, 0]])),
      mortalsOnHit: (edition === 11 || !precision) && sometimes(0.07, createConstantDice(1)),
      mortalsOnWound: (edition === 11 || !precision) && sometimes(0.1, pick([createConstantDice(1), [1, 3, 0]])),
    }),
  });
  const createWeaponSet = maxWeapons => ({
    weapons: Array.from({ length: between(1, maxWeapons) }, createWeapon),
    halfRange: sometimes(0.5),
    longRange: sometimes(0.5),
    unseen: sometimes(0.4),
  });
  const createUnit = () => {
    const kinds = pick([[false], [false], [false, true], [true, false], [false, false, true], [false, false, false]]);
    const groups = kinds.map(character => {
      const W = between(character ? 3 : 1, 5);
      return {
        count: character ? 1 : between(1, 6),
        character,
        W,
        T: between(3, 9),
        Sv: sometimes(0.9, between(2, 7)),
        lost: ((kinds.length < 3 || edition === 11) && W > 1 && sometimes(0.15, 1)) || undefined,
        invuln: sometimes(0.3, between(4, 6)),
        fnp: sometimes(0.2, between(4, 6)),
        fnpMortal: sometimes(0.15, 4),
        reduction: sometimes(0.15, 1),
        half: sometimes(0.15),
        worsenAp: sometimes(0.15, 1),
        toSave: sometimes(0.15, pick([-1, 1])),
        rerollSave: sometimes(0.15, pick(['1s', 'fails'])),
        oneSave: weapons <= 4 && sometimes(0.1),
        fly: sometimes(0.4),
        demise: sometimes(0.15, [1, 3, 0]),
        vehicle: sometimes(0.2),
        groupStealth: sometimes(0.3),
      };
    });
    // The first and third groups are one allocation group.
    if (kinds[2] === false)
      Object.assign(groups[2], { W: groups[0].W, Sv: groups[0].Sv, invuln: groups[0].invuln, lost: undefined });
    return groups;
  };
  const createAttackerState = () => ({ stationary: sometimes(0.5), charged: sometimes(0.3), spotted: sometimes(0.5) });
  const createDefenderState = () => ({
    cover: sometimes(0.3),
    stealth: sometimes(0.2),
    toBeHit: sometimes(0.2, -1),
    toBeWounded: sometimes(0.2, pick([-1, 1])),
  });
  const createFightSide = () => ({
    ...createAttackerState(),
    ...createDefenderState(),
    groups: createUnit().map(group => ({ ...group, ...createWeaponSet(1) })),
  });
  const shooters = Array.from({ length: weapons > 4 ? weapons : between(1, weapons) }, (_, i) => ({
    count: between(1, 3),
    then: i > 0 && weapons <= 4 && sometimes(0.25),
    ...createWeaponSet(weapons > 4 ? 1 : 2),
    ...(hasBearerWounds && { W: between(1, 5), fnp: sometimes(0.3, 5), vehicle: sometimes(0.3), character: sometimes(0.2) }),
  }));
  if (hasBearerWounds) shooters[0].weapons[0].hazardous = true;
  return {
    edition,
    fights,
    left: fights ? createFightSide() : { ...createAttackerState(), groups: shooters },
    right: fights ? createFightSide() : { ...createDefenderState(), groups: createUnit() },
    rounds: hazardous > 0.15 ? between(hasBearerWounds ? 2 : 1, 3) : sometimes(0.25, 2),
    charge: sometimes(0.3, { distance: between(4, 10), reroll: sometimes(0.5) }),
  };
}

/** Adds special effects to a matchup from `createRandomMatchup`. Each is present with about `probability`. */
export function addRandomEffects(matchup, seed, probability) {
  const { between, pick, sometimes } = createRandom(seed + 1_000_000);
  const maybe = value => sometimes(probability, value);
  const { left, right, fights } = matchup;
  const d3 = [1, 3, 0];
  for (const side of fights ? [left, right] : [left]) {
    Object.assign(side, {
      engaged: maybe(),
      overwatch: sometimes(probability / 2, between(4, 6)),
      fightsFirst: fights && sometimes(0.4),
    });
    const hasPrecision = side.groups.some(({ weapons }) => weapons.some(weapon => weapon.precision));
    for (const group of side.groups) {
      // The simulator does not pool the attacks of damaged and undamaged models, as the 11th edition can.
      if (group.W && (matchup.edition === 10 || group.count === 1))
        group.damaged = sometimes(2 * probability, between(1, group.W));
      if (fights) Object.assign(group, { fightsOnDeath: sometimes(0.4, pick([1, 3, 4])), groupFightsFirst: sometimes(0.3) });
      for (const weapon of group.weapons) {
        const allowsMortals = matchup.edition === 11 || !hasPrecision;
        Object.assign(weapon, {
          extraBS: maybe(pick([-1, 1])),
          extraWS: maybe(pick([-1, 1])),
          ignoreHit: maybe(),
          ignoreWound: maybe(),
          ignoreSkill: maybe(),
          pistol: maybe(),
          hunter: !weapon.hazardous && sometimes(probability / 2),
          rerollAttacks: maybe(),
          apOnHit: maybe(1),
          apOnWound: maybe(2),
          damageOnHit: maybe(1),
          damageOnWound: maybe(2),
          mortalsInsteadOnHit: allowsMortals && sometimes(probability / 2, d3),
          mortalsInsteadOnWound: allowsMortals && sometimes(probability / 2, createConstantDice(2)),
          substituteHit: maybe(),
          substituteWound: maybe(),
          substituteDamage: maybe(),
        });
      }
    }
  }
  for (const { groups } of fights ? [left, right] : [right]) {
    for (const group of groups)
      Object.assign(group, {
        extraT: maybe(pick([-1, 1])),
        // `W` is the final value, and the source prints it as a base and a modifier.
        extraW: group.W > 1 && maybe(1),
        extraSv: maybe(pick([-1, 1])),
        minWoundRoll: maybe(between(3, 5)),
        firstFailedSave: maybe(between(0, 1)),
        firstAttack: maybe(between(0, 1)),
        substituteSave: maybe(),
        oneSave: maybe(),
        heals: !group.lost && sometimes(2 * probability, pick([d3, createConstantDice(1)])),
      });
  }
  return { ...matchup, rounds: matchup.rounds ?? sometimes(0.3, 2) };
}

const formatDice = ([count, sides, bonus]) => (count === 0 ? bonus : `${count}d${sides}${bonus ? `+${bonus}` : ''}`);
const formatSigned = n => (n > 0 ? `+${n}` : n);

const clauseFormatters = {
  A: n => `A ${formatDice(n)}`,
  S: n => `S ${formatDice(n)}`,
  AP: n => `AP-${n}`,
  D: n => `D ${formatDice(n)}`,
  skill: (n, { melee }) => `${melee ? 'WS' : 'BS'}${n}+`,
  torrent: 'torrent',
  lethal: 'lethal hits',
  devastating: 'devastating wounds',
  blast: 'blast',
  heavy: 'heavy',
  lance: 'lance',
  ignoresCover: 'ignores cover',
  indirect: 'indirect fire',
  conversion: 'conversion',
  oneShot: 'one shot',
  precision: 'precision',
  hazardous: 'hazardous',
  psychic: 'psychic',
  extraAttacks: 'extra attacks',
  attacksModifier: n => `${formatSigned(n)} attacks`,
  secondToHit: n => `${formatSigned(n)} to own hit rolls`,
  vehicle: 'vehicle',
  groupStealth: 'stealth on this group',
  sustained: n => `sustained hits ${formatDice(n)}`,
  antiFly: n => `anti-fly ${n}+`,
  rapid: n => `rapid fire ${formatDice(n)}`,
  melta: n => `melta ${n}`,
  toHit: n => `${formatSigned(n)} to own hit rolls`,
  toWound: n => `${formatSigned(n)} to own wound rolls`,
  critHit: n => `crit hits ${n}+`,
  critWound: n => `crit wounds ${n}+`,
  rerollHit: n => `reroll ${n} to hit`,
  rerollWound: n => `reroll ${n} to wound`,
  rerollDamage: n => (n === 'low' ? 'reroll damage' : 'reroll damage 1s'),
  oneHit: 'reroll one to hit',
  oneWound: 'reroll one to wound',
  oneDamage: 'reroll one damage',
  mortals: n => `${formatDice(n)} mortal wounds`,
  mortalsOnHit: n => `${formatDice(n)} mortal wounds on each critical hit`,
  mortalsOnWound: n => `${formatDice(n)} mortal wounds on each critical wound`,
  halfRange: 'half range',
  longRange: 'long range',
  unseen: 'unseen',
  stationary: 'stationary',
  charged: 'charged',
  spotted: 'spotted',
  character: 'character',
  W: (n, { extraW }) => (extraW ? `W${n - extraW} +${extraW} W` : `W${n}`),
  T: n => `T${n}`,
  Sv: n => `Sv${n}+`,
  lost: n => `${n} wound lost`,
  invuln: n => `${n}++`,
  fnp: n => `FNP${n}+`,
  fnpMortal: n => `FNP${n}+ against mortal wounds`,
  reduction: n => `damage reduction ${n}`,
  half: 'half damage',
  worsenAp: n => `worsen AP ${n}`,
  toSave: n => `${formatSigned(n)} to save`,
  rerollSave: n => `reroll ${n} to save`,
  oneSave: 'reroll one save',
  fly: 'fly',
  demise: n => `deadly demise ${formatDice(n)}`,
  cover: 'cover',
  engaged: 'engaged',
  overwatch: n => `overwatch ${n}+`,
  fightsFirst: 'fights first',
  groupFightsFirst: 'fights first on this group',
  fightsOnDeath: n => (n === 1 ? 'fights on death' : `fights on death ${n}+`),
  damaged: n => `damaged ${n}`,
  extraBS: n => `${formatSigned(n)} BS`,
  extraWS: n => `${formatSigned(n)} WS`,
  extraT: n => `${formatSigned(n)} T`,
  extraSv: n => `${formatSigned(n)} Sv`,
  ignoreHit: 'ignore hit modifiers',
  ignoreWound: 'ignore wound modifiers',
  ignoreSkill: 'ignore skill modifiers',
  pistol: 'pistol',
  hunter: 'hunter fly',
  rerollAttacks: 'reroll attacks',
  apOnHit: n => `+${n} AP on critical hits`,
  apOnWound: n => `+${n} AP on critical wounds`,
  damageOnHit: n => `+${n} damage on critical hits`,
  damageOnWound: n => `+${n} damage on critical wounds`,
  mortalsInsteadOnHit: n => `${formatDice(n)} mortal wounds instead on critical hits`,
  mortalsInsteadOnWound: n => `${formatDice(n)} mortal wounds instead on critical wounds`,
  substituteHit: 'one hit roll is 6',
  substituteWound: 'one wound roll is 6',
  substituteDamage: 'one damage roll is 6',
  substituteSave: 'one save roll is 6',
  minWoundRoll: n => `only wounded on ${n}+`,
  firstFailedSave: n => `first failed save deals ${n} damage`,
  firstAttack: n => `first attack deals ${n} damage`,
  heals: n => `heals ${formatDice(n)}`,
  stealth: 'stealth',
  toBeHit: n => `${formatSigned(n)} to be hit`,
  toBeWounded: n => `${formatSigned(n)} to be wounded`,
};

function formatClauses(profile) {
  return Object.entries(profile)
    .filter(([key, value]) => clauseFormatters[key] && value !== undefined && value !== false)
    .map(([key, value]) =>
      typeof clauseFormatters[key] === 'string' ? clauseFormatters[key] : clauseFormatters[key](value, profile),
    )
    .join(' ');
}

export function formatMatchup({ edition, fights, left, right, rounds, charge }) {
  const formatSide = ({ groups, ...sideRules }) =>
    groups
      .map((group, i) => {
        const weapons = (group.weapons ?? []).map(formatClauses).join(' also ');
        return `${i === 0 ? '' : group.then ? 'then' : 'and'} ${group.count} x ${weapons} ${formatClauses(group)} ${formatClauses(sideRules)}`;
      })
      .join(' ');
  const steps = `${rounds ? ` | rounds ${rounds}` : ''}${charge ? ` | charge ${charge.distance} ${charge.reroll ? 'reroll' : ''}` : ''}`;
  return `ruleset ${edition === 10 ? '40k' : '40k11'}\n${formatSide(left).trim()} ${fights ? 'fights' : 'vs'} ${formatSide(right)}${steps}`;
}
