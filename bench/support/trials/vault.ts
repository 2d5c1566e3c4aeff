import { strToU8, zipSync } from 'fflate';
import { hashedVector, startEmbeddingServer } from '../../../tests/support/embedding-server.ts';
import { prose, times } from '../gauged-court.ts';
import { countOf, requireAll, requireWhole, set, type TrialCourt, type Trials, trial, xs } from './trial.ts';

const notes = (count: number, text: string, more = {}) =>
  times(count, (index) => ({ text: `Note ${index}. ${text}`, ...more }));
const remember = (court: TrialCourt, memories: object[]) => court.post('/api/memories', memories);

/** A Word file of one paragraph and, as pictures would add, `padding` bytes more. */
function docx(padding = 0): Uint8Array {
  const space = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  const xml = `<w:document xmlns:w="${space}"><w:body><w:p><w:r><w:t>Terms</w:t></w:r></w:p></w:body></w:document>`;
  return zipSync({ 'word/document.xml': strToU8(xml), 'word/media/1.png': new Uint8Array(padding) }, { level: 0 });
}

function vaultExport(bytes: number): string {
  const memories = notes(Math.floor(bytes / 920), prose(800), { category: 'knowledge', author: 'emperor' }).map(
    (memory, index) => ({ id: `m${index}`, createdAt: index, ...memory }),
  );
  return JSON.stringify({ format: 'vermilion-vault', version: 1, memories }).padEnd(bytes);
}

/** What the model is shown with an edict, once the vault holds these memories. */
async function recalled(court: TrialCourt, memories: object[]): Promise<string> {
  await remember(court, memories);
  let shown = '';
  court.model.script = ({ transcript }) => {
    shown ||= transcript;
    return 'Done.';
  };
  await court.attend('Feed the unicorn');
  return shown;
}

export const VAULT: Trials = {
  'A memory': trial(/longer than/, (court, n) => remember(court, [{ text: prose(n) }])),
  'Memories in one request': trial(/more than/, (court, n) => remember(court, notes(n, prose(250)))),
  'The body of that request': trial(/413.*larger/, (court, n) =>
    court.raw('POST', '/api/memories', JSON.stringify(notes(Math.floor(n / 10_100), prose(10_000))).padEnd(n)),
  ),
  'Text of a memory that a provider embeds': trial(/1500 of 1501/, async (court, n) => {
    let longest = 0;
    const server = await startEmbeddingServer((text) => {
      longest = Math.max(longest, text.length);
      return hashedVector(text, 64);
    });
    court.defer(server.close);
    await set(court, ['providers', 'vectors'], server.provider);
    await set(court, ['embeddings'], 'vectors/hashed');
    await remember(court, [{ text: `${prose(n - 1)}.` }]);
    requireAll(longest, n);
  }),
  'Text of a memory that is quoted to an official': trial(/Not whole. …/, async (court, n) => {
    const text = `Feed the unicorn ${xs(n)}`.slice(0, n);
    requireWhole(await recalled(court, [{ text }]), text, /…/);
  }),
  'Memories recalled for an assignment': trial(/6 of 7/, async (court, n) =>
    requireAll(countOf(await recalled(court, notes(n, 'We feed the unicorn.')), /<memory /g), n),
  ),
  'Standing orders recalled': trial(
    /20 of 21/,
    async (court, n) =>
      requireAll(countOf(await recalled(court, notes(n, 'Be brief.', { always: true })), /<memory /g), n),
    { options: { settings: { recallTokens: 4000 } } },
  ),
  'A search of the vault': trial(/q: .*4000/, async (court, n) => {
    await remember(court, notes(100, `${prose(250)} 奏折`));
    for (const q of [`${prose(n - 1)}.`, '奏'.repeat(n)]) await court.get(`/api/memories?q=${q}`);
  }),
  'Keywords of a search': trial(/0 of 1/, async (court, n) => {
    await remember(court, [{ text: 'The unicorn' }]);
    const q = [...times(n - 1, (index) => `${1000 + index}`), 'unicorn'].join(' ');
    requireAll((await court.get(`/api/memories?q=${q}`)).length, 1);
  }),
  'Hits of a search': trial(/limit: .*1000/, async (court, n) => {
    await remember(court, notes(n, 'The unicorn'));
    requireAll((await court.get(`/api/memories?q=unicorn&limit=${n}`)).length, n);
  }),
  'A document': trial(/413.*larger/, (court, n) =>
    court.raw('POST', '/api/knowledge?name=a.docx', docx(n - docx().length)),
  ),
  "A document's text": trial(/more than/, (court, n) =>
    court.raw('POST', '/api/knowledge?name=a.txt', `${prose(n - 1)}.`),
  ),
  'Headings of a Markdown or Word document': trial(/100000 of 100001/, async (court, n) => {
    const { passages } = JSON.parse(await court.raw('POST', '/api/knowledge?name=a.md', '# Rice\nOne\n'.repeat(n)));
    requireAll(passages, n);
  }),
  "A document's name": trial(/name: .*255/, (court, n) =>
    court.raw('POST', `/api/knowledge?name=${xs(n - 4)}.txt`, 'Terms'),
  ),
  'An import': trial(/413.*larger/, async (court, n) => {
    const send = (text: string) => court.raw('POST', '/api/vault/import', text);
    const sound = vaultExport(n);
    const faulty = await send(
      sound.replaceAll(/"(id|text|category|author|createdAt)"/g, (key) => key.toUpperCase()),
    ).catch(String);
    if (!/400.*memories\.0/.test(faulty)) throw new Error(faulty);
    await send(sound);
  }),
};
