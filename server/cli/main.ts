#!/usr/bin/env node
import { Command } from 'commander';
import { CourtError } from '../errors.ts';
import { packageVersion } from '../package.ts';
import * as backup from './backup.ts';
import * as doctor from './doctor.ts';
import * as download from './download.ts';
import * as emit from './emit.ts';
import * as events from './events.ts';
import * as kept from './kept.ts';
import * as protocol from './protocol.ts';
import * as replay from './replay.ts';
import * as review from './review.ts';
import * as run from './run.ts';
import * as serve from './serve.ts';
import * as verify from './verify.ts';
import * as worker from './worker.ts';

const program = new Command('vermilion')
  .description('A court of LLM agents that does real work on your files, in plain sight.')
  .version(packageVersion())
  .showHelpAfterError('Add --help to see how this command is used.')
  .addHelpText(
    'after',
    `
To begin:
  vermilion serve --workspace ~/reports     then open the link it prints, and choose a model
  vermilion run "compare Q1 revenue with last year and write a report"

Environment:
  VERMILION_HOME         where the journal and court.yaml are kept (default: your user data folder)
  VERMILION_TOKEN        the access token (default: generated once and kept)
  VERMILION_COMPLEXITY   judge every edict to be simple, standard, complex or enterprise
  OPENAI_API_KEY, ANTHROPIC_API_KEY, GEMINI_API_KEY, DEEPSEEK_API_KEY, also from .env`,
  );

for (const command of [
  serve,
  run,
  events,
  emit,
  protocol,
  review,
  replay,
  download,
  doctor,
  verify,
  kept,
  backup,
  worker,
])
  command.register(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof CourtError ? error.message : error);
  process.exitCode = 1;
}
