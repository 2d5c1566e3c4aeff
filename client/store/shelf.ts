import type { PersistStorage, StorageValue } from 'zustand/middleware';
import { askBeforeLeaving } from './leaving.ts';

const TABLE = 'tabs';
const TAB_KEY = 'vermilion-tab';
/** A tab that is closed cannot clear up after itself. */
const KEPT_MS = 7 * 86_400_000;

interface Row<State> {
  at: number;
  value: StorageValue<State>;
}

function openDatabase(name: string): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE).createIndex('at', 'at');
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

async function transact<Result>(name: string, work: (table: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  const database = await openDatabase(name);
  const transaction = database.transaction(TABLE, 'readwrite');
  const request = work(transaction.objectStore(TABLE));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

function dropOld(table: IDBObjectStore): void {
  const old = table.index('at').getAllKeys(IDBKeyRange.upperBound(Date.now() - KEPT_MS));
  old.onsuccess = () => {
    for (const key of old.result) table.delete(key);
  };
}

/** Each tab's own, like `sessionStorage`, but able to hold files. While they are not stored, leaving the page asks. */
export function fileShelf<State>(): PersistStorage<State> {
  const tab = sessionStorage.getItem(TAB_KEY) ?? String(Math.random());
  sessionStorage.setItem(TAB_KEY, tab);
  let unstored: StorageValue<State> | undefined;
  askBeforeLeaving(() => unstored !== undefined);
  return {
    async getItem(name) {
      const row = await transact<Row<State> | undefined>(name, (table) => {
        dropOld(table);
        return table.get(tab);
      });
      return unstored ?? row?.value ?? null;
    },
    setItem(name, value) {
      unstored = value;
      transact(name, (table) => table.put({ at: Date.now(), value } satisfies Row<State>, tab)).then(
        () => {
          if (unstored === value) unstored = undefined;
        },
        // A browser that refuses, as when its disk is full, leaves the question in place.
        () => {},
      );
    },
    removeItem: (name) => transact(name, (table) => table.delete(tab)),
  };
}
