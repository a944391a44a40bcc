import { expect, test } from 'vitest';
import { joinHtmlLines, safeHtml, serializeScriptJson, trustHtml } from '../../src/present/html-template.js';

test.each([
  ['escapes content', safeHtml`<p>${'<b> & $&'}</p>`, '<p>&lt;b&gt; &amp; $&amp;</p>'],
  ['escapes attribute values', safeHtml`<p title="${'24" range'}">`, '<p title="24&quot; range">'],
  ['escapes a nested template once', safeHtml`<p>${safeHtml`<b>${'&'}</b>`}</p>`, '<p><b>&amp;</b></p>'],
  ['escapes the items of nested arrays', safeHtml`${['<', [safeHtml`<br>`, '>']]}`, '&lt;<br>&gt;'],
  ['omits false and undefined, but not 0', safeHtml`${false}${undefined}${0}`, '0'],
  ['inserts trusted markup unchanged', safeHtml`${trustHtml('a > b {}')}`, 'a > b {}'],
  ['escapes joined lines', joinHtmlLines(['<', safeHtml`<br>`]), '&lt;\n<br>'],
  ['keeps JSON from closing a script element', serializeScriptJson(['</script>']), '["\\u003c/script>"]'],
])('the template %s', (_, actual, expected) => {
  expect(actual.toString()).toBe(expected);
});
