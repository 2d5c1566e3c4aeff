import Database from 'better-sqlite3';
import { journalPath } from '../server/home.ts';
import { Harness } from '../tests/support/harness.ts';
import { edictRunner } from './support/api.ts';
import { type Contender, race, spawnContender, storedBytes, timeRuns } from './support/contest.ts';
import { FIGURES, FILE, flowAnswer, REQUEST, SYNTHESIS } from './support/work.ts';

const court = await Harness.create({
  server: 'process',
  files: { [FILE]: FIGURES },
  provider: { concurrency: 200 },
  script: ({ official, turn, results }) => {
    if (official !== 'chancellor' && turn === 1 && !results[0]?.includes(FIGURES))
      throw new Error(`The tool gave ${results}`);
    return flowAnswer(official, turn);
  },
});
court.model.keepRequests = false;
const db = new Database(journalPath(court.home));
const api = edictRunner(court);

const vermilion: Contender = {
  name: 'Vermilion, through its HTTP API',
  async play(round) {
    const before = storedBytes(db);
    const seconds = await timeRuns(round, () => api.run(REQUEST, SYNTHESIS));
    return { seconds, bytes: storedBytes(db) - before };
  },
  close: () => api.close(),
};
await race(
  'The flow end to end, with a streaming model server on loopback and a real file',
  [
    vermilion,
    await spawnContender(
      'LangGraph, OpenAI client',
      'peers/langgraph.ts',
      'steps',
      court.model.baseUrl,
      court.workspace,
    ),
  ],
  [
    { runs: 200, atOnce: 1 },
    { runs: 300, atOnce: 50 },
  ],
);
db.close();
await court.close();
