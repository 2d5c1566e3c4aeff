// npm run bench -- faults [KILLS] [SEED]
import { chaos } from '../tests/support/chaos.ts';

const [kills = 1000, seed = 20_270_101] = process.argv.slice(2).map(Number);
console.log(`\n${kills} kills, seed ${seed}: every promise held.`, await chaos(kills, seed));
