import { fact } from '../../shared/facts/index.ts';
import { type Court, requireOfficial } from '../court.ts';
import { CourtError } from '../errors.ts';
import type { Vault } from './vault.ts';
import { oneAtATime } from './waiting.ts';

const MAX_CHARACTERS = 10_000_000;
/** Browsers give up on a request after five. */
const OCR_MINUTES = 4;

export function addKnowledgeRoutes(court: Court, vault: Vault): void {
  const { api } = court;
  // One upload at a time, so that two of the same name cannot interleave their passages.
  const inTurn = oneAtATime();

  async function store(bytes: Uint8Array, name: string, official: string | undefined): Promise<number> {
    const { documentText } = await import('../documents/text.ts');
    const sections = await documentText(bytes, name, undefined, { ocrMs: OCR_MINUTES * 60_000 });
    if (sections.some(({ unread }) => unread)) {
      throw new CourtError('too_large', fact('scanTooLong', { path: name, minutes: OCR_MINUTES }));
    }
    if (sections.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARACTERS) {
      throw new CourtError('too_large', fact('documentTooLong', { path: name, n: MAX_CHARACTERS }));
    }
    const index = await vault.index();
    const passages = await index.split(sections);
    if (passages.length === 0) throw new CourtError('bad_input', fact('noText', { path: name }));
    const replaced = await index.idsOfFile(name, official);
    await vault.save(
      passages.map((passage) => ({ ...passage, category: 'knowledge', source: name, official, author: 'emperor' })),
    );
    await vault.forget(replaced, { keepQuotes: true });
    return passages.length;
  }

  api.handle('listKnowledge', async () => (await vault.index()).files());

  api.handle('uploadKnowledge', async ({ query: { name, official }, request }) => {
    requireOfficial(court, official);
    return {
      source: name,
      official,
      passages: await inTurn(() => store(request.body ?? new Uint8Array(), name, official)),
    };
  });

  api.handle('deleteKnowledge', async ({ query: { name, official } }) => {
    const deleted = await inTurn(async () => vault.forget(await (await vault.index()).idsOfFile(name, official)));
    if (deleted === 0) throw new CourtError('not_found', fact('noDocument', { path: name }));
    return { deleted };
  });
}
