import { fact } from '../../shared/facts/index.ts';
import { type Extra, MAX_REPLAY_BYTES, type ReplayContents } from '../../shared/replay.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { replayFile } from './file.ts';
import { record } from './recording.ts';

const megabytes = (bytes: number): number => Math.ceil(bytes / 100_000) / 10;

/** The file and what it holds. One that is too large is refused. */
export async function exportReplay(
  court: Court,
  id: string,
  include: Extra[],
): Promise<{ file: string; contents: ReplayContents }> {
  const recorded = await record(court, court.kernel.require(id), include);
  const { recording, pictures } = recorded;
  const bare = await replayFile(recording, new Set(pictures));
  const weight = Buffer.byteLength(bare);
  if (weight > MAX_REPLAY_BYTES) {
    const sizes = { size: megabytes(weight), limit: megabytes(MAX_REPLAY_BYTES) };
    throw new CourtError('too_large', fact('replayTooLarge', sizes));
  }
  const file = pictures.length > 0 ? await replayFile(recording) : bare;
  return { file, contents: { bytes: Buffer.byteLength(file), ...recorded } };
}
