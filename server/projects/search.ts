import { LRUCache } from 'lru-cache';
import type { Shape } from '../../shared/answers/index.ts';
import { within } from '../waiting.ts';
import { pacer } from '../workspace/paced.ts';
import type { Bounds } from '../workspace/paths.ts';
import { REPOSITORIES } from '../workspace/sensitive.ts';
import { asTyped } from '../workspace/spelling.ts';
import { walk } from '../workspace/walk.ts';
import { describe } from './listing.ts';
import { firstOf } from './order.ts';

/** A home folder can hold millions. */
const MAX_NAMES = 300_000;
const PROJECTS_KEPT = 3;
/** Someone is typing. A walk that takes longer goes on, and a later search has its result. */
const PATIENCE_MS = 80;
/** A walk is trusted for a time that follows its cost, so a small project is read afresh and a large one seldom. */
const TRUST = { leastMs: 300, timesCost: 10 };

export const searchForm = (text: string): string =>
  (/[^ -~]/.test(text) ? asTyped(text).normalize('NFKC') : text).toLowerCase();

interface Name {
  path: string;
  folder: boolean;
  /** The path as it is compared, and where its last part begins. */
  form: string;
  start: number;
}

function hasInOrder(form: string, letters: string[]): boolean {
  let at = -1;
  for (const letter of letters) {
    at = form.indexOf(letter, at + 1);
    if (at < 0) return false;
  }
  return true;
}

/** Lower is better, and undefined is no match. */
function ranking(query: string): (name: Name) => number | undefined {
  const words = query.split(/\s+/).filter(Boolean);
  const letters = [...query];
  return ({ form, start }) => {
    if (form.startsWith(query, start) || form.startsWith(query)) return form.startsWith(query, start) ? 0 : 1;
    if (words.every((word) => form.includes(word))) return words.every((word) => form.includes(word, start)) ? 2 : 3;
    // Letters in order would match almost any sentence that follows a name.
    return words[0] === query && hasInOrder(form, letters) ? 4 : undefined;
  };
}

/** The paths of one project, nearest the top first. */
class Names {
  names: Name[] = [];
  walking?: Promise<void>;
  private trustedUntil = 0;

  refresh(bounds: Bounds): void {
    if (this.walking || performance.now() < this.trustedUntil) return;
    const began = performance.now();
    this.walking = this.read(bounds).finally(() => {
      const now = performance.now();
      this.trustedUntil = now + Math.max(TRUST.leastMs, (now - began) * TRUST.timesCost);
      this.walking = undefined;
    });
  }

  private async read(bounds: Bounds): Promise<void> {
    const found: Name[] = [];
    // The first walk is searched as it grows.
    if (this.names.length === 0) this.names = found;
    const pace = pacer();
    for (const { path, kind } of walk(bounds, { path: '', absolute: bounds.workspace })) {
      const form = searchForm(path);
      const start = form.lastIndexOf('/') + 1;
      if (REPOSITORIES.has(form.slice(start))) continue;
      if (found.push({ path, folder: kind === 'folder' || kind === 'closed', form, start }) === MAX_NAMES) break;
      const rest = pace();
      if (rest) await rest;
    }
    this.names = found;
  }
}

/** Finds files and folders by name, as one types. */
export class FileSearch {
  private readonly projects = new LRUCache<string, Names>({ max: PROJECTS_KEPT, memoMethod: () => new Names() });

  async find(bounds: Bounds, typed: string, limit: number): Promise<Shape<'FoundFiles'>> {
    const project = this.projects.memo(bounds.workspace);
    project.refresh(bounds);
    if (project.walking) await within(PATIENCE_MS, project.walking);
    const query = searchForm(typed).trimStart();
    const rankOf = ranking(query);
    const matches: { name: Name; rank: number }[] = [];
    for (const name of project.names) {
      // With nothing typed, the first that are not hidden will do.
      if (!query && (matches.length === limit || name.form[name.start] === '.')) continue;
      const rank = rankOf(name);
      if (rank !== undefined) matches.push({ name, rank });
    }
    const best = query
      ? firstOf(matches, limit, (a, b) => a.rank - b.rank || a.name.form.length - b.name.form.length)
      : matches;
    return {
      entries: best.map(({ name }) => describe(bounds.workspace, name.path, name.folder ? 'folder' : 'file')),
      pending: project.walking !== undefined,
      partial: project.names.length === MAX_NAMES,
    };
  }
}
