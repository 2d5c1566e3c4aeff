import { extname } from 'node:path';
import type { Memory } from '../../shared/events/vault.ts';
import { fact } from '../../shared/facts/index.ts';
import { type Court, requireOfficial } from '../court.ts';
import { documentKind } from '../documents/formats.ts';
import { CourtError } from '../errors.ts';
import { projectPath } from '../home.ts';
import { oneAtATime } from '../waiting.ts';
import type { Index } from './records.ts';
import type { Piece } from './split.ts';
import type { Vault } from './vault.ts';

const MAX_CHARACTERS = 10_000_000;
/** Browsers give up on a request after five. */
const OCR_MINUTES = 4;
const LISTED = 500;

export type Filed = { source: string } & Pick<Memory, 'official' | 'workspace' | 'meta' | 'asOf'>;

export async function piecesOf(vault: Vault, bytes: Uint8Array, name: string, signal?: AbortSignal): Promise<Piece[]> {
  const { documentText } = await import('../documents/text.ts');
  const sections = await documentText(bytes, name, signal, { ocrMs: OCR_MINUTES * 60_000 });
  if (sections.some(({ unread }) => unread)) {
    throw new CourtError('too_large', fact('scanTooLong', { path: name, minutes: OCR_MINUTES }));
  }
  if (sections.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARACTERS) {
    throw new CourtError('too_large', fact('documentTooLong', { path: name, n: MAX_CHARACTERS }));
  }
  const kind = documentKind(name);
  return (await vault.index()).split(sections, kind === 'pdf' || kind === 'slides');
}

async function heldAs(vault: Vault, { source, official }: Filed): Promise<Memory[]> {
  const index = await vault.index();
  return (await index.read(await index.idsOfFile(source, official))).map(({ memory }) => memory);
}

const sameText = (held: Memory[], pieces: Piece[]): boolean =>
  held.length === pieces.length && held.every(({ text }, i) => text === pieces[i]?.text);

/** A passage that the new version leaves as it was keeps its id, so what drew on it stays in force. */
export async function storeDocument(vault: Vault, filed: Filed, pieces: Piece[]): Promise<void> {
  const held = await heldAs(vault, filed);
  const byText = new Map(held.map((memory) => [memory.text, memory]));
  const passages = pieces.map((piece) => {
    const { id, editedAt, retired } = byText.get(piece.text) ?? {};
    byText.delete(piece.text);
    return { ...piece, ...filed, id, editedAt, retired, category: 'knowledge' as const, author: 'emperor' };
  });
  const earlier = (index: Index): Promise<string[]> => index.idsOfFile(filed.source, filed.official);
  await (held.length > 0 ? vault.replace(earlier, passages) : vault.save(passages));
}

/** Gives a document to one project, or to all. Its passages keep their ids. False if there is no such document. */
export async function refileDocument(vault: Vault, { source, official, workspace }: Filed): Promise<boolean> {
  const held = await heldAs(vault, { source, official });
  const passages = held.map((passage) => ({ ...passage, workspace }));
  if (held.some((passage) => passage.workspace !== workspace))
    await vault.replace((index) => index.idsOfFile(source, official), passages);
  return held.length > 0;
}

export function addKnowledgeRoutes(court: Court, vault: Vault): void {
  const { api } = court;
  // One upload at a time, so that two of the same name cannot interleave their passages.
  const inTurn = oneAtATime();

  api.handle('listKnowledge', async () => (await vault.index()).files(LISTED));

  api.handle('changeKnowledge', ({ query: { name, official }, body }) =>
    inTurn(async () => {
      const workspace = body.workspace ? projectPath(body.workspace, court.workspace) : undefined;
      if (!(await refileDocument(vault, { source: name, official, workspace })))
        throw new CourtError('not_found', fact('noDocument', { path: name }));
    }),
  );

  api.handle('uploadKnowledge', ({ query: { name, official, workspace, taken }, request }) => {
    requireOfficial(court, official);
    return inTurn(async () => {
      const pieces = await piecesOf(vault, request.body ?? new Uint8Array(), name);
      if (pieces.length === 0) throw new CourtError('bad_input', fact('noText', { path: name }));
      const filed = { source: name, official, workspace: workspace && projectPath(workspace, court.workspace) };
      const ending = extname(name);
      for (let copy = 2; ; copy++) {
        const held = await heldAs(vault, filed);
        // A document of another project is another document, whatever its name.
        const isOwn = held[0]?.workspace === filed.workspace;
        if (held.length === 0 || (isOwn && (taken === 'replace' || sameText(held, pieces)))) break;
        if (isOwn && taken === 'refuse') throw new CourtError('conflict', fact('documentNameTaken', { path: name }));
        filed.source = `${name.slice(0, name.length - ending.length)} (${copy})${ending}`;
      }
      await storeDocument(vault, filed, pieces);
      return { ...filed, passages: pieces.length };
    });
  });
}
