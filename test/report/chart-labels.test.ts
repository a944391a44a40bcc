import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { createWorkspace } from './support.js';

const names = [
  'Commander in Stormlantern Battlesuit',
  'Veteran Warden Squad with Jump Packs',
  'Veteran Warden Squad with Jump Packs 2',
  'Ox',
  'Mammoth Siege Engine of the Outer Marches',
  'Wardens',
  'Grand Master in Nemesis Walker (overcharge)',
  'Hollow Choir',
];
const createList = (count, getProfile) => `{${names.slice(0, count).map((name, i) => `"${name}": ${getProfile(i)}`)}}`;
const createRepeatedList = (count, getProfile) =>
  `{${Array.from({ length: count }, (_, i) => `"${names[i % 8]} ${i}": ${getProfile(i)}`)}}`;
const createGuns = count => createList(count, i => `${i + 3} x A2 BS3+ S${4 + i} AP-1 D ${1 + (i % 3)} ${50 + 10 * i} pts`);
const createTargets = count => createList(count, i => `5 x T${3 + i} Sv3+ W${1 + i} 100 pts`);
const plots = ['distribution', 'at least', 'funnel', 'rounds', 'bar', 'line'].map(kind => `| plot ${kind}`).join(' ');

const script = `
10 x A2 BS3+ S4 reroll ones to hit reroll wounds vs 5 x T4 Sv3+ W2 | rounds 20 | plot distribution | plot funnel | plot rounds | plot kill
10 x A2 BS3+ S4 vs 5 x T4 Sv3+ W2 | buffs
${createGuns(8)} vs 5 x T4 Sv3+ W2 | rounds 3 ${plots}
${createGuns(3)} vs 5 x T4 Sv3+ W2 | plot line
${createGuns(8)} vs ${createTargets(8)} | plot heatmap | plot line
${createGuns(2)} vs ${createTargets(3)}
${createGuns(2)} AP{0,-1} vs ${createTargets(3)}
${createGuns(4)} vs T{3..14} Sv3+ | plot line | plot heatmap
{1..14} x A20 BS3+ S4 vs T4 | plot line
${createRepeatedList(24, i => `${i + 1} x A2 BS3+ S4`)} vs T4 | plot line
${createGuns(2)} vs ${createRepeatedList(30, i => `${i + 1} x T4`)}
roll 100d1000
ruleset dnd
let ancient_shadow_dragon_of_the_marches = HP120 AC17 +8 to hit 2d10+5 damage
let eldritch_knight_with_greatsword = HP45 AC18 2 attacks +7 to hit 2d6+4 damage
let circle_of_the_moon_druid = HP38 AC14 +6 to hit 2d8+3 damage
eldritch_knight_with_greatsword and circle_of_the_moon_druid fights ancient_shadow_dragon_of_the_marches | runs 1000
eldritch_knight_with_greatsword fights {ancient_shadow_dragon_of_the_marches, circle_of_the_moon_druid}
eldritch_knight_with_greatsword vs AC{10..25} | plot line
eldritch_knight_with_greatsword vs AC15 HP60 | buffs
ruleset killteam
A4 hit 3+ D3/4 W10 fights A4 hit 3+ D4/5 W12
`;

/** Runs in the page. Returns the labels that leave their chart, and the pairs that intersect by the separating axis theorem. */
function findCollisions() {
  const getCorners = text => {
    const box = text.getBBox();
    // Labels that touch read as one.
    const [x, y, width, height] = [box.x - 1.5, box.y, box.width + 3, box.height];
    // The box includes the font's line spacing, which is blank.
    const [top, bottom] = [y + 0.15 * height, y + 0.85 * height];
    return [
      [x, top],
      [x + width, top],
      [x + width, bottom],
      [x, bottom],
    ].map(point => new DOMPoint(...point).matrixTransform(text.getScreenCTM()));
  };
  const hasSeparatingEdge = (polygon, other) =>
    polygon.some((from, i) => {
      const to = polygon[(i + 1) % 4];
      return other.every(({ x, y }) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) <= 0);
    });
  return [...document.querySelectorAll('figure svg')].flatMap((svg, chartIndex) => {
    const bounds = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll('text:not([opacity="0"])')]
      .filter(text => text.textContent.trim())
      .map(text => ({ text: text.textContent, corners: getCorners(text) }));
    return labels.flatMap(({ text, corners }, i) => [
      ...(corners.some(({ x }) => x < bounds.left - 3 || x > bounds.right + 3) ? [`${chartIndex}: ${text} is clipped`] : []),
      ...labels
        .slice(i + 1)
        .filter(other => !hasSeparatingEdge(corners, other.corners) && !hasSeparatingEdge(other.corners, corners))
        .map(other => `${chartIndex}: ${text} | ${other.text}`),
    ]);
  });
}

const { getPath, runCli } = createWorkspace({ 'labels.wcalc': script });

describeInBrowser('chart labels', () => {
  test('long labels neither collide nor leave the chart, in every kind of chart', async () => {
    expect(runCli('report', 'labels.wcalc', '--static').stderr).toBe('Wrote labels.html\n');
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(getPath('labels.html')).href);
      expect(await page.locator('figure svg').count()).toBeGreaterThan(25);
      expect(await page.evaluate(findCollisions)).toEqual([]);
    } finally {
      await browser.close();
    }
  }, 120_000);
});
