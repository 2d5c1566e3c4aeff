import { expect, test } from 'vitest';
import { call, testCourt } from '../support/court.ts';
import { byHat, publish, topicsOf } from './support.ts';

const ralph = (command: string) => call('ralph', { command });
const wave = (topic: string) => call('publish', { topic, payloads: ['one', 'two'] });
/** One answer for each activation. */
const inOrder = (...answers) => [() => answers.shift()];

test.each([
  [
    'code',
    {
      Planner: [[ralph('ralph tools task add Dig --key dig'), publish('step.ready')]],
      Builder: ['Built.'],
      Critic: inOrder(publish('step.rejected'), [ralph('ralph tools task close dig'), publish('step.accepted')]),
      Finalizer: [publish('CODE_COMPLETE')],
    },
    'code.start step.ready step.built step.rejected step.built step.accepted CODE_COMPLETE',
  ],
  [
    'research',
    { Researcher: ['Found.'], Synthesizer: inOrder(wave('research.question'), publish('RESEARCH_COMPLETE')) },
    'research.start research.found research.question research.question research.found research.found RESEARCH_COMPLETE',
  ],
  [
    'parallel-review',
    {
      Maker: ['Made.'],
      Reviewer: [publish('review.passed')],
      Inspector: [publish('compliance.passed')],
      Presenter: [publish('WORK_APPROVED')],
    },
    /^work.start work.submitted (\w+\.passed ){2}WORK_APPROVED$/,
  ],
  [
    'expedition',
    {
      Scout: ['Seen.'],
      Strategist: [publish('plan.ready')],
      Executor: ['Done.'],
      Elder: [publish('EXPEDITION_COMPLETE')],
    },
    'expedition.start ground.surveyed plan.ready plan.executed EXPEDITION_COMPLETE',
  ],
  [
    'three-departments',
    {
      'Secretariat 中书省': [publish('draft.ready')],
      'Chancellery 门下省': inOrder(publish('draft.vetoed'), publish('draft.approved')),
      'State Affairs 尚书省': inOrder(wave('order.issued'), publish('DECREE_FULFILLED')),
      'Ministry 六部': ['Done.'],
    },
    'decree.start draft.ready draft.vetoed draft.ready draft.approved order.issued order.issued order.done order.done DECREE_FULFILLED',
  ],
])('%s runs to its promise', async (protocol, parts, topics) => {
  const court = await testCourt({ script: byHat(parts), files: { 'package.json': '{"scripts":{"test":"exit 0"}}' } });
  const { id, status } = await court.run('Repair the dyke', { protocol });
  expect((await topicsOf(court, id)).join(' ')).toMatch(topics);
  expect(status).toBe('completed');
});
