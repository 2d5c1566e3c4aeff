import { homedir } from 'node:os';
import { ERASED } from '../../shared/erased.ts';
import { eraser } from '../../shared/events/erase.ts';
import type { CourtEvent } from '../../shared/events/index.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { isOffice } from '../../shared/officials.ts';
import { EXTRAS, type Extra, LEFT_OUT, type Recording, type ReplayContents } from '../../shared/replay.ts';
import type { Court } from '../court.ts';
import { rosterOf } from '../officials/charters.ts';
import { packagePath } from '../package.ts';
import { TRAITS_BY_TOOL } from '../tools/catalogue.ts';
import type { Redact } from '../workspace/secrets.ts';
import { Enclosures } from './enclosures.ts';
import { keyHider } from './keys.ts';
import { pathHider } from './paths.ts';
import { Sieve } from './sieve.ts';

export type Recorded = Pick<ReplayContents, 'recording' | 'texts' | 'pictures'>;

function withInherited(events: CourtEvent[]): CourtEvent[] {
  return events.flatMap((event) =>
    event.type === 'history_inherited' ? withInherited(event.payload.events as CourtEvent[]) : event,
  );
}

/** Takes out each quotation of a memory that the officials were given or saved. */
function memoryHider(events: CourtEvent[]): Redact {
  const memories = events.flatMap((event) => (event.type === 'memories_used' ? event.payload.memories : []));
  const erase = eraser(memories.map(({ text }) => text));
  return (text) => erase(text).replaceAll(ERASED, LEFT_OUT);
}

/** What is taken out of every text, wherever it stands. */
function cleaner(court: Court, memorial: Memorial, events: CourtEvent[], included: Extra[]): Redact {
  const folders = [court.home, court.workspace, packagePath('.').replace(/[\\/]$/, ''), homedir()];
  const hiders = [
    keyHider(court, memorial, events),
    ...(included.includes('memories') ? [] : [memoryHider(events)]),
    ...(included.includes('paths') ? [] : [pathHider(memorial.edict.workspace, folders)]),
  ];
  return (text) => hiders.reduce((left, hide) => hide(left), text);
}

/** The nine offices have their desks in any case. Of the user's own officials, only those who took part are named. */
function castOf(court: Court, { assignments }: Memorial, sieve: Sieve): Recording['roster'] {
  const took = new Set(Object.values(assignments).map(({ official }) => official));
  return rosterOf(court.settings.current)
    .filter(({ id }) => isOffice(id) || took.has(id))
    .map(({ id, name, look }) => ({ id, name: name && sieve.pass(name), look }));
}

export async function record(court: Court, memorial: Memorial, wanted: Extra[]): Promise<Recorded> {
  const included = EXTRAS.filter((extra) => wanted.includes(extra));
  const own = court.kernel.stored().eventsOf(memorial.id);
  const all = withInherited(own);
  const sieve = new Sieve(included, cleaner(court, memorial, all, included));
  const events = own.map((event) => sieve.event(event));
  const roster = castOf(court, memorial, sieve);
  const enclosures = new Enclosures(court, memorial, sieve);
  if (included.includes('files')) await enclosures.addFiles();
  if (included.includes('pictures')) await enclosures.addPictures(all);
  return {
    recording: { included, events, roster, traits: TRAITS_BY_TOOL, answers: enclosures.answers },
    texts: [...sieve.texts],
    pictures: [...enclosures.pictures],
  };
}
