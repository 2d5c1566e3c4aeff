// Whether real jobs get done, at what cost, and whether the status says so. See docs/jobs.md.
import { writeFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { attempt, type Conditions } from './jobs/run/attempt.ts';
import { chooseJobs } from './jobs/run/catalogue.ts';
import { configuredModel } from './jobs/run/model.ts';
import { installPeers, PEERS } from './jobs/run/peers.ts';
import { prove } from './jobs/run/prove.ts';
import { reportJobs, reportReview } from './jobs/run/report.ts';
import { judge, submissionsOf } from './jobs/run/review.ts';
import { timeRuns } from './support/contest.ts';

function positive(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

const program = new Command('npm run bench -- jobs')
  .argument('[jobs...]', 'ids of jobs, or the groups easy, tuning and held-out (default: all)')
  .option('--model <name>', "PROVIDER/MODEL (default: your court's); with --url, the server's name for the model")
  .option('--url <address>', 'an OpenAI-compatible server, such as http://127.0.0.1:8080/v1; its key is JOBS_API_KEY')
  .option('--small', 'treat the model at --url as a small one')
  .addOption(new Option('--peer <name>', 'run a peer in place of the court').choices(Object.keys(PEERS)))
  .addOption(new Option('--review', 'measure review on planted defects').conflicts(['peer', 'keep']))
  .option('--prove', 'show that each checker can pass and fail; needs no model')
  .option('--at-once <number>', 'jobs at a time', positive, 1)
  .option('--minutes <number>', 'the time limit of a job', positive, 60)
  .option('--json <file>', 'write the results here, after each job')
  .option('--keep <folder>', "keep each job's workspace and record here")
  .parse();
const options = program.opts();

function conditionsOf({ url, model, small, peer, minutes, keep }: typeof options): Conditions {
  if (url && !(model && URL.canParse(url))) throw new Error('--url takes a whole address, and needs --model.');
  if (!url && (peer || small)) throw new Error('--peer and --small need --url.');
  if (peer) installPeers();
  const tried = url ? { url, model, key: process.env.JOBS_API_KEY } : configuredModel(model);
  return { model: tried, small, peer, minutes, keep };
}

async function measure<Item, Row>(
  items: Item[],
  run: (item: Item, conditions: Conditions) => Promise<Row>,
  line: (row: Row) => string,
  report: (rows: Row[]) => object,
): Promise<void> {
  if (items.length === 0) throw new Error('No job fits that choice.');
  const conditions = conditionsOf(options);
  const { model } = conditions;
  const heading = { contestant: options.peer ?? 'vermilion', model: 'url' in model ? model.model : model.id };
  const rows: Row[] = [];
  const save = (totals?: object): void => {
    if (options.json)
      writeFileSync(options.json, JSON.stringify({ ...heading, totals, results: rows.flat() }, null, 2));
  };
  // A file that cannot be written should show before any call is paid for.
  save();
  let next = 0;
  await timeRuns({ runs: items.length, atOnce: Math.ceil(options.atOnce) }, async () => {
    const index = next++;
    const row = await run(items[index] as Item, conditions);
    rows[index] = row;
    console.log(line(row));
    save();
  });
  save(report(rows));
}

try {
  const jobs = chooseJobs(program.args);
  if (options.prove) {
    for (const job of jobs) console.log(`${job.id} passes right work, and fails: ${(await prove(job)).join('; ')}`);
  } else if (options.review) {
    await measure(submissionsOf(jobs), judge, ({ job }) => `${job}: judged`, reportReview);
  } else {
    await measure(
      jobs,
      attempt,
      ({ job, fault, issues }) => [`${job}: ${fault ?? 'passed'}`, ...issues].join('\n  '),
      reportJobs,
    );
  }
} catch (error) {
  program.error((error as Error).message);
}
