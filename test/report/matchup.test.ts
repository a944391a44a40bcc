import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { describeInBrowser, launchBrowser } from '../support/browser.js';
import { createWorkspace } from './support.js';

/** An army as `wcalc import` writes it. Both armies name their units alike. Each shot hits and wounds T4 on 4+. */
function createArmy(title, shotCount, ruleset = '40k') {
  const targets = Array.from({ length: 8 }, (_, i) => `"Veteran Squad ${i + 1}": squad`).join(', ');
  return `# ${title}, 900 points
ruleset ${ruleset}
let squad = 20 x T4 W1 100 pts
let tank = 1 x T12 Sv2+ W60 100 pts unsupported ability "Mirage"
let squad_shooting = ${shotCount} x A1 BS4+ S4 100 pts optional ability "Fury" (+1 attacks)
let tank_shooting = 1 x A4 BS4+ S4 100 pts ability "Sights" (reroll hits)
let squad_melee = 20 x A1 WS4+ S4 100 pts
let list_units = {${targets}, "Tank": tank}
let list_shooting = {"Squad": squad_shooting, "Tank": tank_shooting}
let list_melee = {"Squad": squad_melee}
`;
}

const { getPath, runCli, readFile } = createWorkspace({
  'a/list.wcalc': createArmy('Lantern Host', 8),
  'b/list.wcalc': createArmy('Ash <b>Choir', 12),
  'partial.wcalc': createArmy('Partial', 8).replace(
    '\n',
    '\n# Not modelled: line 3: "*Foo*" matches nothing;\n#   line 9: "Bar" matches nothing\n',
  ),
  'eleventh.wcalc': createArmy('Newer', 8, '40k11'),
  'guns.csv': 'Name,A,BS,S,AP,D\nGun,1,3+,4,0,1\n',
});

describe('the report for two armies', () => {
  test('keeps apart the units of armies that use the same names', () => {
    expect(runCli('report', 'a/list.wcalc', 'b/list.wcalc', '-o', 'both.md').status).toBe(0);
    const markdown = readFile('both.md');
    // 8 shots slay 2 of 20 models, and 12 shots slay 3. Attacker and target cost the same.
    const getSquadRow = army => markdown.split(`## ${army}: shooting, unit by unit`)[1].match(/^\| Squad \| (\S+)/m)[1];
    expect([getSquadRow('Lantern Host'), getSquadRow('Ash &lt;b&gt;Choir')]).toEqual(['0.100', '0.150']);
    expect(markdown).toContain('Attacker (Lantern Host)');
    expect(markdown).toMatch(/chance to destroy: \*\*Tank; /);
    expect(markdown).toContain('**Applied:** Sights.');
  });

  test('lists the units that an import left out', () => {
    expect(runCli('report', 'a/list.wcalc', 'partial.wcalc', '-o', 'partial.md').status).toBe(0);
    expect(readFile('partial.md')).toContain(
      'out of Partial: line 3: "\\*Foo\\*" matches nothing; line 9: "Bar" matches nothing.',
    );
  });

  test('names the sides of a mirror match, and verifies', () => {
    expect(runCli('report', 'a/list.wcalc', 'a/list.wcalc').stderr).toBe('Wrote list-vs-list.html\n');
    expect(readFile('list-vs-list.html')).toContain('<title>My Lantern Host against Their Lantern Host</title>');
    expect(runCli('verify', 'list-vs-list.html').status).toBe(0);
  });

  test.each([
    ['eleventh.wcalc', /10th edition, but eleventh.wcalc is for .*11th edition\. Export both lists for one edition/],
    ['guns.csv', /guns.csv is not an army/],
    ['missing.json', /missing.json/],
  ])('rejects %s', (file, message) => {
    const { status, stderr } = runCli('report', 'a/list.wcalc', file);
    expect(status).not.toBe(0);
    expect(stderr).toMatch(message);
  });
});

describeInBrowser('the report for two armies on a phone', () => {
  let browser;
  let page;
  const getSection = label => page.locator('section', { has: page.getByRole('heading', { name: `Lantern Host: ${label}` }) });
  const pollValue = getValue => expect.poll(getValue, { timeout: 60_000 });

  beforeAll(async () => {
    expect(runCli('report', 'a/list.wcalc', 'b/list.wcalc', '-o', 'phone.html').status).toBe(0);
    browser = await launchBrowser();
    page = await browser.newPage({ viewport: { width: 360, height: 700 }, offline: true });
    await page.goto(pathToFileURL(getPath('phone.html')).href);
  }, 120_000);
  afterAll(() => browser?.close());

  test('unit names stay in view while a matrix scrolls', async () => {
    const grid = getSection('shooting, unit').locator('.wcalc-wide').first();
    const getNameOffset = async () => (await grid.getByRole('rowheader').first().boundingBox()).x;
    const initialOffset = await getNameOffset();
    expect(await grid.evaluate(element => ((element.scrollLeft = 200), element.scrollLeft))).toBe(200);
    expect(await getNameOffset()).toBeCloseTo(initialOffset, 0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('the contents link to each result', async () => {
    await page.getByRole('link', { name: 'Lantern Host: melee, unit by unit' }).click();
    await pollValue(async () => Math.abs((await getSection('melee, unit').boundingBox()).y)).toBeLessThan(30);
  });

  test('a checkbox switches an ability in a matrix, and the cards keep their alternatives', async () => {
    const section = getSection('shooting, unit');
    expect(await section.locator('.wcalc-unsupported').textContent()).toContain('Mirage');
    await section.getByText('Adjust this matchup').click();
    await section.getByLabel('Fury').check();
    await pollValue(() => section.locator('.wcalc-value').first().textContent()).toBe('0.200');
    expect(await section.locator('.wcalc-applied').textContent()).toContain('Fury');
    expect(await section.locator('.wcalc-detail').first().isVisible()).toBe(true);
    await section.getByLabel('Fury').uncheck();
    await pollValue(() => section.locator('.wcalc-value').first().textContent()).toBe('0.100');
  }, 120_000);

  test('a checkbox switches an ability in an allocation', async () => {
    const section = getSection('who should shoot');
    const getTotal = () => section.locator('.wcalc-value').first().textContent();
    // A model costs 5 points. The tank slays 1.5, and the squad 2, or 4 with Fury.
    expect(await getTotal()).toBe('17.500');
    await section.getByText('Adjust this matchup').click();
    await section.getByLabel('Fury').check();
    await pollValue(getTotal).toBe('27.500');
  }, 120_000);
});
