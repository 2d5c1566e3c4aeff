import type { Citation } from '../events/web.ts';
import { fact } from '../facts/index.ts';
import { callOf, type Memorial, ownerOf } from '../memorial.ts';
import { usageOfCall } from '../usage.ts';
import { addRemark, type Reducers, spend } from './steps.ts';

/** Something that an official read. Its text is the kept part `hash`, the output of `call`, or `text`. */
export interface Source {
  kind: 'page' | 'file' | 'memory';
  /** A URL, a path in the workspace, or `memory:ID`. */
  address: string;
  asked?: string;
  title?: string;
  at: number;
  hash?: string;
  call?: string;
  text?: string;
}

export interface ShownPage {
  call: string;
  address: string;
  title: string;
  at: number;
  hash: string;
}

declare module '../memorial.ts' {
  interface Memorial {
    sources?: Source[];
    /** The addresses that searches returned. */
    found?: string[];
    searchMissed?: boolean;
    shownPages?: ShownPage[];
    /** By the path of the document that holds them. */
    cited?: Record<string, { version: string; citations: Citation[] }>;
  }
}

function addSource(memorial: Memorial, source: Source): void {
  memorial.sources ??= [];
  memorial.sources.push(source);
}

export const webReducers: Reducers = {
  web_searched(memorial, { at, payload: { call, addresses, usage, byModel } }) {
    memorial.found = [...(memorial.found ?? []), ...addresses];
    spend(memorial, ownerOf(memorial, call), { ...usageOfCall(usage, 0), modelCalls: Number(byModel) }, at);
  },

  search_missed(memorial, event) {
    memorial.searchMissed = true;
    addRemark(memorial, event, { kind: 'notice', from: 'kernel', text: fact('noSearch') });
  },

  source_kept(memorial, { at, payload: { address, asked, title, parts } }) {
    addSource(memorial, { kind: 'page', address, asked, title, at, hash: parts[0]?.hash });
  },

  tool_finished(memorial, { at, payload: { call, seen = {} } }) {
    if (callOf(memorial, call).name !== 'read_file') return;
    for (const address of Object.keys(seen)) addSource(memorial, { kind: 'file', address, at, call });
  },

  memories_used(memorial, { at, payload: { memories } }) {
    for (const { id, text } of memories) addSource(memorial, { kind: 'memory', address: `memory:${id}`, at, text });
  },

  page_shown(memorial, { at, payload: { call, address, title, parts } }) {
    memorial.shownPages ??= [];
    for (const { hash } of parts) memorial.shownPages.push({ call, address, title, at, hash });
  },

  citations_found(memorial, { payload: { path, ...found } }) {
    memorial.cited = { ...memorial.cited, [path]: found };
  },
};
