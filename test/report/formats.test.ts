import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { collectResults } from '../../src/language/results/blocks.js';
import { Interpreter } from '../../src/language/interpreter.js';
import { renderNotebook } from '../../src/report/ipynb.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { encodeFragment, decodeFragment } from '../../src/page/link.js';
import { createContents, injectionMarkup, createInjectionScript, bolterScript } from './support.js';

/** Renders Markdown as a forum with raw HTML and all link schemes enabled would. */
const permissiveRenderer = Object.assign(new MarkdownIt({ html: true }), { validateLink: () => true });
const renderAsForumPost = source => permissiveRenderer.render(renderMarkdown(createContents(source)));

describe('Markdown', () => {
  test('has the answer, the tables and the script', () => {
    const html = renderAsForumPost(bolterScript);
    expect(html).toContain('Damage: <strong>2.000</strong>');
    expect(html).toMatch(/>Hits<\/td>\s*<td.*>3\+<\/td>\s*<td.*>12.000</);
    expect(html).toContain(permissiveRenderer.utils.escapeHtml(bolterScript));
  });

  test("keeps users' text as text", () => {
    const html = renderAsForumPost(createInjectionScript());
    expect(html).not.toMatch(/<(b|i|script|!--|\/script)\b/);
    for (const tag of ['h1', 'h2', 'td'])
      expect(html).toContain(`>${permissiveRenderer.utils.escapeHtml(injectionMarkup)}</${tag}>`);
  });

  test.each([
    '![a](marker.png)',
    '\\\\![a](marker.png)',
    '[a](marker:b)',
    '[a]\n\n[a]: marker:b',
    '<marker:b>',
    '```\nopen',
    '<pre>',
  ])('the note %j gives no image or non-HTTP link, and hides nothing', note => {
    const html = renderAsForumPost(`note """${note}"""\nroll 2d6`);
    expect(html).not.toMatch(/<img|<a /);
    expect(html).toContain('<strong>7.000</strong>');
  });

  test('a note keeps its emphasis and its links to the web', () => {
    expect(renderAsForumPost('note "*See* [this](http://127.0.0.1/)"\nroll d6')).toContain(
      '<em>See</em> <a href="http://127.0.0.1/">this</a>',
    );
  });
});

describe('a notebook', () => {
  const source =
    '  title "T"\n  import "army"\n  note "N"; gun vs T4 # even\n  let big = gun S8; big\n    vs T4; roll d6\n  let last = T9\n';
  const { cells, metadata } = JSON.parse(
    renderNotebook(createContents(source, [{ name: 'army', source: 'let gun = A3 BS3+ S4' }])),
  );

  test('has a cell for each matchup, and its prose as Markdown', () => {
    expect(metadata.kernelspec.name).toBe('wcalc');
    expect(cells.map(({ cell_type, source }) => `${cell_type}: ${source.trim()}`)).toEqual([
      'markdown: # T',
      'code: let gun = A3 BS3+ S4',
      'markdown: N',
      'code: gun vs T4 # even',
      'code: let big = gun S8; big\n    vs T4',
      'code: roll d6',
      'code: let last = T9',
    ]);
    expect(cells[3].outputs.flatMap(({ data }) => Object.keys(data))).toContain('image/svg+xml');
  });

  test('runs cell by cell with no other file', () => {
    const interpreter = new Interpreter();
    const results = collectResults(cells.filter(cell => cell.cell_type === 'code').flatMap(cell => interpreter.run(cell.source)));
    expect(results.map(({ metrics }) => Object.values(metrics)[0].mean.toFixed(3))).toEqual(['1.000', '1.667', '3.500']);
  });
});

describe('a link', () => {
  test('holds any script', async () => {
    const source = `${createInjectionScript()} é 🎲`;
    const fragment = await encodeFragment(source);
    expect(fragment).toMatch(/^#script=[\w-]+$/);
    expect(await decodeFragment(fragment)).toBe(source);
  });

  test('of the first release still opens', async () =>
    expect(await decodeFragment('#script=eJwrys_JUTBKMQMADVkCpg')).toBe('roll 2d6'));

  test('that is truncated is rejected', async () => {
    await expect(decodeFragment((await encodeFragment(bolterScript)).slice(0, -4))).rejects.toThrow('truncated');
  });

  test('that decompresses over the limit is rejected', async () => {
    await expect(decodeFragment(await encodeFragment(' '.repeat(5_000_000)))).rejects.toThrow('limit of 1,000,000');
  });
});
