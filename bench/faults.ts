// npm run bench -- faults [KILLS] [SEED]
import { chaos } from '../tests/support/chaos.ts';

const [kills = 1000, seed = 20_270_101] = process.argv.slice(2).map(Number);
const { edicts, decisions, summaries, commandsRun, draftsApplied, cutOff } = await chaos(kills, seed);
console.log(`\n${kills} kills, seed ${seed}: every promise held.`);
console.table({
  edicts,
  decisions,
  'daily summaries': summaries,
  'commands run on a draft': commandsRun,
  'drafts applied, and later undone': draftsApplied,
  'cut off: model calls': cutOff.modelCalls,
  'cut off: changing calls': cutOff.changingCalls,
  'cut off: drafts being applied': cutOff.sealedDrafts,
});
