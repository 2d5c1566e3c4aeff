import { expect, test } from 'vitest';
import { FIRST_SESSION } from '../../shared/fold/session.ts';
import { figuresOf } from '../../shared/presence.ts';
import { testCourt } from '../support/court.ts';

test('an official lies fallen after a failure, until they take up other work', async () => {
  const court = await testCourt({ script: () => ({ error: { status: 401, message: 'Wrong key' } }) });
  const memorialOf = async (text) => court.get(`/api/edicts/${(await court.run(text)).id}/memorial`);
  const failed = await memorialOf('First');
  court.model.script = () => 'Done';
  const completed = await memorialOf('Second');
  const stateAmong = (...memorials) => figuresOf(['chancellor'], memorials, FIRST_SESSION, failed.updatedAt)[0].state;
  expect([stateAmong(failed), stateAmong(failed, completed)]).toEqual(['ERROR', 'IDLE']);
});
