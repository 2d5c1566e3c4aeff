import Database from 'better-sqlite3';
import { journalPath } from '../../server/home.ts';
import { enter, storedBytes } from './contest.ts';
import { startInstantCourt } from './instant-court.ts';

const home = process.argv[2] as string;
const court = await startInstantCourt(home);
const db = new Database(journalPath(home));
enter(
  ({ steps }) => court.run(steps),
  () => storedBytes(db),
);
