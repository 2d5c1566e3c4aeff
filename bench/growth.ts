import { alternate, spawnContender } from './support/contest.ts';

const contenders = [
  await spawnContender('Vermilion', 'support/vermilion.ts'),
  await spawnContender('LangGraph, DeltaChannel', 'peers/langgraph.ts'),
];
const rows = [];
for (const steps of [50, 500, 5000]) {
  const round = { runs: 1, atOnce: 1, steps };
  // The peer takes minutes over the longest, and both are warm by then.
  const scores =
    steps < 5000
      ? await alternate(contenders, round, 3)
      : [await contenders[0].play(round), await contenders[1].play(round)];
  for (const [index, { seconds, bytes }] of scores.entries()) {
    const [ms, kB] = [seconds * 1000, bytes / 1000].map(Math.round);
    rows.push({
      steps,
      contender: contenders[index]?.name,
      ms,
      kB,
      'µs a step': Math.round((seconds * 1e6) / steps),
      'bytes a step': Math.round(bytes / steps),
    });
  }
}
console.log('\nOne assignment of many steps, each a model call and a tool call');
console.table(rows);
for (const contender of contenders) contender.close();
