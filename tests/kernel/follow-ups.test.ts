import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { testCourt } from '../support/court.ts';

test('what a follow-up attaches is named to the official, shown once, opened and found', async () => {
  const picture = createCanvas(8, 8).toBuffer('image/png');
  const court = await testCourt({ files: { 'first.png': picture, 'later.png': picture, 'barges.txt': 'Nine' } });
  const { id } = await court.run('Look', { official: 'works', attachments: ['first.png'] });
  for (const body of [{ text: 'And these', attachments: ['later.png', 'barges.txt'] }, { text: 'Sure?' }]) {
    await court.post(`/api/edicts/${id}/follow-up`, body);
    await court.settled(id);
  }
  expect(court.model.requests.at(-1).transcript).toContain('And these\n\nAttached files:\nlater.png\nbarges.txt');
  const shown = (await court.events(id, 'message_delivered')).flatMap(({ payload }) => payload.parts ?? []);
  expect(shown.map(({ name }) => name)).toEqual(['first.png', 'later.png']);
  expect((await court.get(`/api/edicts/${id}/files/preview?path=barges.txt`)).text).toBe('Nine');
  expect((await court.get('/api/edicts?q=barges')).summaries).toHaveLength(1);
});
