import { isDeepStrictEqual } from 'node:util';
import { eraser, mapText } from '../../shared/events/erase.ts';
import { assignmentOf, callOf, latestTurn, type Memorial } from '../../shared/memorial.ts';
import { isDerived } from '../../shared/vault.ts';
import type { Court } from '../court.ts';
import { quotesIn } from './quotes.ts';
import { type Change, type Index, type Records, SLICE } from './records.ts';
import type { Stored } from './search/rows.ts';

export const idsOf = (stored: Stored[]): string[] => stored.map(({ memory }) => memory.id);

/** A fact that the emperor has rewritten is theirs. A summary or plan still retells its memorial after an edit. */
export const outlivesMemorial = ({ memory }: Stored): boolean =>
  memory.editedAt !== undefined && !isDerived(memory.category);

/** The memories, and all that they superseded. */
export async function withPredecessors(index: Index, ids: string[]): Promise<string[]> {
  const all = new Set(ids);
  for (let wanted = ids; wanted.length > 0; ) {
    wanted = (await index.read(wanted)).flatMap(({ memory }) => memory.supersedes ?? []).filter((id) => !all.has(id));
    for (const id of wanted) all.add(id);
  }
  return [...all];
}

/** What drew on these memories, and what drew on that. The search stops at those to `keep`. */
export async function descendantsOf(index: Index, ids: string[], keep: string[] = []): Promise<Stored[]> {
  const seen = new Set([...ids, ...keep]);
  const found: Stored[] = [];
  for (let wanted = ids; wanted.length > 0; ) {
    const next = (await index.dependents(wanted)).filter(({ memory }) => !seen.has(memory.id));
    wanted = idsOf(next);
    for (const id of wanted) seen.add(id);
    found.push(...next);
  }
  return found;
}

/** Takes memories out of the journal, the index and the memorials. Only the vault calls it, when its turn has come. */
export class Erasure {
  constructor(
    private readonly court: Court,
    private readonly records: Records,
  ) {}

  /** An id may be that of a memory which is gone, but still quoted. Resolves to how many were there. */
  async erase(ids: string[], keepQuotes: boolean): Promise<number> {
    if (ids.length === 0) return 0;
    const index = await this.records.index();
    const doomed = new Map((await index.read(ids)).map(({ memory }) => [memory.id, memory]));
    // When the middle of a fact's history goes, its oldest wording must not come back into force.
    for (const successor of await index.successors([...doomed.keys()])) {
      if (doomed.has(successor.memory.id)) continue;
      let { supersedes } = successor.memory;
      for (let steps = doomed.size; steps > 0 && supersedes && doomed.has(supersedes); steps--) {
        supersedes = doomed.get(supersedes)?.supersedes;
      }
      this.records.rewrite(successor, { supersedes }, 'kernel');
    }
    this.court.kernel.record(null, 'memories_condemned', { ids, keepQuotes });
    await this.finish();
    return doomed.size;
  }

  /** Carries out what has been condemned, also by a process that was killed over it. */
  async finish(): Promise<void> {
    const { kernel, journal } = this.court;
    await kernel.durable();
    for (const { seq, payload } of journal.courtEvents(['memories_condemned'])) {
      const stored = await (await this.records.index()).read(payload.ids);
      if (!payload.keepQuotes) await this.eraseQuotes(payload.ids, stored);
      const seqs = [...stored.map((one) => one.seq), seq];
      for (let start = 0; start < seqs.length; start += SLICE) {
        kernel.erase(seqs.slice(start, start + SLICE));
        await this.records.index();
      }
    }
  }

  /** From the memorials, from what was written from them and stays, and from the memorials that were given that. */
  private async eraseQuotes(ids: string[], stored: Stored[]): Promise<void> {
    const index = await this.records.index();
    const doomed = new Set(ids);
    const present = new Map(stored.map(({ memory }) => [memory.id, memory.text]));
    const spared = await descendantsOf(index, ids);
    const quoters = await index.quoters([...ids, ...idsOf(spared)]);
    const wordings = new Set<string>();
    for (const edictId of quoters) {
      for (const { id, text } of quotesIn(this.court.journal.eventsOf(edictId))) {
        if (doomed.has(id)) wordings.add(text).add(present.get(id) ?? text);
      }
    }
    const texts = [...wordings];
    const erase = eraser(texts);
    for (const edictId of quoters) this.redact(edictId, texts);
    for (const one of spared) {
      const { text, meta, drewOn = {} } = one.memory;
      const sources = Object.fromEntries(Object.entries(drewOn).filter(([id]) => !doomed.has(id)));
      const left = { ...(mapText({ text, meta }, erase) as Change), drewOn: sources };
      if (!isDeepStrictEqual(left, { text, meta, drewOn })) this.records.rewrite(one, left, 'kernel');
    }
  }

  private redact(edictId: string, texts: string[]): void {
    const { kernel, kept } = this.court;
    const redact = (): void => {
      kept.rewriteOutputs(edictId, eraser(texts));
      kernel.redact(edictId, texts);
    };
    redact();
    // A model or a tool that is at work has the text already, and may be about to repeat it.
    const memorial = kernel.live.get(edictId);
    for (const ended of memorial ? workUnderWay(memorial) : []) {
      kernel
        .until(memorial as Memorial, ended)
        .then(redact)
        .catch((error) => kernel.reportHandlerError('vault', error, null));
    }
  }
}

/** For each turn and call that is running, whether it has ended since. */
function workUnderWay(memorial: Memorial): (() => boolean)[] {
  return memorial.open.flatMap((id) => {
    const assignment = assignmentOf(memorial, id);
    const { turn, state, openCalls } = assignment;
    if (state === 'THINKING') return () => assignment.turn !== turn || latestTurn(assignment)?.status !== 'running';
    const running = (call: string): boolean => callOf(memorial, call).status === 'running';
    return openCalls.filter(running).map((call) => () => !running(call));
  });
}
