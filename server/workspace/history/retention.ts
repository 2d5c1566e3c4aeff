import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Shape } from '../../../shared/answers/index.ts';
import { callsOf } from '../../../shared/inspect.ts';
import { isLive } from '../../../shared/memorial.ts';
import { summarise } from '../../../shared/summary.ts';
import type { Court } from '../../court.ts';
import { Draft, draftsFolder } from '../drafts/draft.ts';
import { entriesOf } from '../names.ts';
import { pacer } from '../paced.ts';
import { memorialFolder } from '../paths.ts';
import { mayHoldKeys } from '../placeholders.ts';
import { mayHoldVersions } from '../repository.ts';
import { statsAt } from '../sight.ts';
import { removeTree } from '../trees.ts';
import type { Ledger } from './ledger.ts';
import { Store } from './store.ts';

const DAY_MS = 24 * 3600_000;
/** However the setting changes, nothing lapses sooner than this after the user was told. */
export const NOTICE_MS = 3 * DAY_MS;
const SWEEP_MS = 3600_000;

/** Looks after what is kept for undo: its size, its lapse, and drafts that a crash left behind. */
export class Retention {
  constructor(
    private readonly court: Court,
    private readonly ledger: Ledger,
  ) {}

  async describe(): Promise<Shape<'KeptVersions'>> {
    const pace = pacer();
    let [bytes, edicts] = [0, 0];
    for (const id of this.edictIds()) {
      const store = Store.of(this.court.home, id);
      const names = [...entriesOf(store.folder, '').keys()];
      edicts += Math.sign(names.length);
      for (const name of names) {
        bytes += statsAt(store.fileOf(name))?.size ?? 0;
        await pace();
      }
    }
    return { bytes, edicts, lapsing: this.lapsing() };
  }

  async sweep(now: number): Promise<void> {
    const pace = pacer();
    const sealed = join(this.court.home, 'memorials.sealed');
    for (const id of this.edictIds()) {
      if (!existsSync(sealed)) await this.sealKeys(id);
      await this.clearDrafts(id);
      await this.lapse(id, now);
      await pace();
    }
    if (!existsSync(sealed)) writeFileSync(sealed, '');
    this.court.notify('lapsing', this.lapsing());
  }

  private edictIds(): string[] {
    return [...entriesOf(join(this.court.home, 'memorials'), '').keys()];
  }

  /** Holds the time that the user was told, so that a sweep need not read every memorial. */
  private noticeOf(id: string): string {
    return join(memorialFolder(this.court.home, id), 'lapses');
  }

  private lapsing(): Shape<'KeptVersions'>['lapsing'] {
    return this.edictIds().flatMap((id) => {
      const memorial = existsSync(this.noticeOf(id)) && this.court.kernel.memorial(id);
      return memorial
        ? [{ id, title: summarise(memorial).title, at: Number(readFileSync(this.noticeOf(id), 'utf8')) }]
        : [];
    });
  }

  private async lapse(id: string, now: number): Promise<void> {
    const { kernel, home, settings } = this.court;
    const { folder } = Store.of(home, id);
    const notice = this.noticeOf(id);
    const due = (statsAt(folder)?.mtimeMs ?? Infinity) + (settings.current.undo.keepDays ?? Infinity) * DAY_MS;
    const memorial = now >= due - NOTICE_MS && kernel.memorial(id);
    if (!memorial || isLive(memorial.status)) return rmSync(notice, { force: true });
    const told = existsSync(notice) ? Number(readFileSync(notice, 'utf8')) : 0;
    if (told < due) {
      const at = Math.ceil(Math.max(due, now + NOTICE_MS));
      kernel.record(memorial, 'undo_lapsing', { at }, { source: 'kernel' });
      await kernel.durable();
      writeFileSync(notice, `${at}`);
    } else if (now >= told) {
      await this.ledger.inTurn(memorial, async () => {
        kernel.record(memorial, 'undo_lapsed', {}, { source: 'kernel' });
        await kernel.durable();
        await removeTree(folder);
        rmSync(notice);
      });
    }
  }

  private async clearDrafts(id: string): Promise<void> {
    const { kernel, home } = this.court;
    const drafts = entriesOf(draftsFolder(home, id), '');
    const memorial = drafts.size > 0 && kernel.memorial(id);
    if (!memorial) return;
    // A background command's draft is not named for a call, and outlasts it.
    for (const call of Object.values(memorial.assignments).flatMap(callsOf))
      if (call.status === 'finished' && drafts.has(call.id))
        await this.ledger.inTurn(memorial, () => new Draft(home, id, call.id).discard());
  }

  /** Version 0.2.0 kept files of keys in clear. */
  private async sealKeys(id: string): Promise<void> {
    const store = Store.of(this.court.home, id);
    for (const { type, payload } of this.court.journal.eventsOf(id)) {
      if (type !== 'file_changed' || !(mayHoldKeys(payload.path) || mayHoldVersions(payload.path))) continue;
      for (const version of [payload.before, payload.after]) {
        const bytes = version && existsSync(store.fileOf(version)) && (await store.read(version));
        if (version && bytes) await store.write(version, bytes, payload.path);
      }
    }
  }
}

export function installRetention(court: Court, ledger: Ledger): void {
  const retention = new Retention(court, ledger);
  let sweeping: Promise<void> = Promise.resolve();
  const sweep = (): void => {
    sweeping = sweeping
      .then(() => retention.sweep(Date.now()))
      .catch((error) => court.kernel.reportHandlerError('undo', error, null));
  };
  court.api.handle('getKeptVersions', () => sweeping.then(() => retention.describe()));
  if (!court.resident) return;
  const timer = setInterval(sweep, SWEEP_MS).unref();
  let { keepDays } = court.settings.current.undo;
  court.settings.onChange(() => {
    if (keepDays !== court.settings.current.undo.keepDays) sweep();
    ({ keepDays } = court.settings.current.undo);
  });
  court.onStart(sweep);
  court.onClose(() => {
    clearInterval(timer);
    return sweeping;
  });
}
