import { replayName } from '../../shared/replay.ts';
import type { Court } from '../court.ts';

export function installReplay(court: Court): void {
  const load = () => import('./export.ts');
  court.api.handle('describeReplay', async ({ params: { id }, query }) => {
    return (await (await load()).exportReplay(court, id, query.include)).contents;
  });
  court.api.handle('exportReplay', async ({ params: { id }, query, response }) => {
    const { file } = await (await load()).exportReplay(court, id, query.include);
    response.attachment(replayName(id)).send(file);
  });
}
