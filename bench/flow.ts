import { race, spawnContender } from './support/contest.ts';

await race(
  'The flow (8 model calls, 3 tool calls) with a model that takes no time',
  [
    await spawnContender('Vermilion', 'support/vermilion.ts'),
    await spawnContender('LangGraph, SQLite, sync', 'peers/langgraph.ts', 'steps'),
    await spawnContender('LangGraph, answers only', 'peers/langgraph.ts', 'answers'),
    await spawnContender('Agents SDK, no store', 'peers/agents.ts'),
  ],
  [
    { runs: 500, atOnce: 1 },
    { runs: 500, atOnce: 50 },
  ],
);
