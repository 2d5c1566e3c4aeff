import { DomUtils, parseDocument } from 'htmlparser2';
import { htmlText } from './html.ts';

type Element = ReturnType<typeof DomUtils.findAll>[number];

/** With less text than this, a page that has scripts is taken to draw itself with them. */
const SHELL_LENGTH = 500;
const FRAMING_ROLES = ['navigation', 'banner', 'contentinfo', 'complementary'];

export interface WebPage {
  title: string;
  text: string;
  needsScripts: boolean;
}

const isMain = ({ name, attribs }: Element): boolean => name === 'main' || attribs.role === 'main';

function isFraming(element: Element): boolean {
  if (FRAMING_ROLES.includes(element.attribs.role ?? '')) return true;
  if (!['header', 'footer', 'aside'].includes(element.name)) return false;
  // Within an article these hold its heading, date and notes.
  for (let above = element.parent; above && 'attribs' in above; above = above.parent)
    if (isMain(above) || above.name === 'article' || above.name === 'section') return false;
  return !DomUtils.existsOne(({ name }) => name === 'h1', element.children);
}

/** The main text of a page, by what its own markup calls main. Nothing is dropped on a guess. */
export function readWebPage(html: string, url: string): WebPage {
  const document = parseDocument(html);
  const named = (wanted: string): Element[] => DomUtils.findAll(({ name }) => name === wanted, document.children);
  const title = DomUtils.textContent(named('title').slice(0, 1)).replace(/\s+/g, ' ').trim();
  const base = named('base')[0]?.attribs.href ?? '';
  const scripted = named('script').some(({ attribs }) => !attribs.type?.includes('json'));
  for (const element of [...named('title'), ...DomUtils.findAll(isFraming, document.children)])
    DomUtils.removeElement(element);
  const main = DomUtils.findOne((element) => isMain(element) && !('hidden' in element.attribs), document.children);
  const text = htmlText(
    DomUtils.getOuterHTML(main ?? document),
    URL.canParse(base, url) ? new URL(base, url).href : url,
  );
  return { title, text, needsScripts: scripted && text.replace(/\[http\S+\]/g, '').length < SHELL_LENGTH };
}
