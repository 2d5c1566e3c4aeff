import { createStore, del, delMany, entries, set } from 'idb-keyval';
import type { PersistStorage, StorageValue } from 'zustand/middleware';
import { askBeforeLeaving } from './leaving.ts';

const table = createStore('vermilion-attachments', 'tabs');
const TAB_KEY = 'vermilion-tab';
/** A tab that is closed cannot clear up after itself. */
const KEPT_MS = 7 * 86_400_000;

interface Row<State> {
  at: number;
  value: StorageValue<State>;
}

/** Asked at each use, since a page that is denied storage, as a replay's file may be, must still start. */
function tab(): string {
  const id = sessionStorage.getItem(TAB_KEY) ?? String(Math.random());
  sessionStorage.setItem(TAB_KEY, id);
  return id;
}

/** Each tab's own, like `sessionStorage`, but able to hold files. While they are not stored, leaving the page asks. */
export function fileShelf<State>(): PersistStorage<State> {
  let unstored: StorageValue<State> | undefined;
  askBeforeLeaving(() => unstored !== undefined);
  return {
    async getItem() {
      const rows = await entries<string, Row<State>>(table);
      const old = rows.flatMap(([key, { at }]) => (at < Date.now() - KEPT_MS ? key : []));
      await delMany(old, table);
      return unstored ?? new Map(rows).get(tab())?.value ?? null;
    },
    setItem(_name, value) {
      unstored = value;
      set(tab(), { at: Date.now(), value } satisfies Row<State>, table).then(
        () => {
          if (unstored === value) unstored = undefined;
        },
        // A browser that refuses, as when its disk is full, leaves the question in place.
        () => {},
      );
    },
    removeItem: () => del(tab(), table),
  };
}
