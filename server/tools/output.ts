import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { sourcesAt } from '../../shared/addresses.ts';
import { latestTurn, type Memorial } from '../../shared/memorial.ts';
import type { Court } from '../court.ts';
import type { CallPlace, Place, RunningTool, ToolResult } from '../kernel/ports.ts';
import { replaceFile } from '../workspace/disk.ts';
import { memorialFolder } from '../workspace/paths.ts';

const MAX_OUTPUT_BYTES = 24_000;
const MIN_OUTPUT_BYTES = 2000;
/** Left free for the line that says what was cut. */
const NOTE_BYTES = 200;

/** One byte for each token of the model's context gives a result about a quarter of it. */
export function outputLimit(court: Court, { assignment }: Place): number {
  try {
    const { contextWindow } = court.models.model(latestTurn(assignment)?.model);
    return Math.max(MIN_OUTPUT_BYTES, Math.min(MAX_OUTPUT_BYTES, contextWindow));
  } catch {
    // An outside agent, or a model that has since been removed.
    return MAX_OUTPUT_BYTES;
  }
}

/** The nearest offset, at or before `offset`, that does not split a character. */
function boundary(bytes: Buffer, offset: number): number {
  let at = Math.min(offset, bytes.length);
  while (at > 0 && ((bytes[at] ?? 0) & 0xc0) === 0x80) at -= 1;
  return at;
}

function outputFile(home: string, edictId: string, callId: string): string {
  return join(memorialFolder(home, edictId), 'outputs', `${callId}.txt`);
}

/** Keeps the start and the end, where a command's verdict is, and puts the whole where `read_output` finds it. */
export async function cutOutput(court: Court, result: ToolResult, place: CallPlace): Promise<ToolResult> {
  const size = Buffer.byteLength(result.output);
  if (result.final || size <= MIN_OUTPUT_BYTES) return result;
  const limit = outputLimit(court, place);
  if (size <= limit) return result;
  const bytes = Buffer.from(result.output);
  const { id } = place.call;
  await replaceFile(outputFile(court.home, place.memorial.id, id), bytes);
  const half = Math.floor((limit - NOTE_BYTES) / 2);
  const [headEnd, tailStart] = [boundary(bytes, half), boundary(bytes, size - half)];
  const note = `\n[${tailStart - headEnd} bytes cut. To see them: read_output {"id":"${id}","offset":${headEnd}}]\n`;
  return { ...result, output: bytes.toString('utf8', 0, headEnd) + note + bytes.toString('utf8', tailStart) };
}

/** A memorial that was forked from another also knows that one's outputs. */
async function keptOutput(court: Court, memorial: Memorial | undefined, id: string): Promise<Buffer> {
  if (!memorial) throw new Error(`No output was cut under the id ${id}.`);
  const { origin } = memorial.edict;
  return readFile(outputFile(court.home, memorial.id, id)).catch(() =>
    keptOutput(court, origin && court.kernel.memorial(origin.edictId), id),
  );
}

const schema = z.object({ id: z.string(), offset: z.number().nonnegative().optional() });

export function readOutputTool(court: Court): RunningTool<z.infer<typeof schema>> {
  return {
    name: 'read_output',
    description: 'Read on in a cut result.',
    schema,
    risk: 'low',
    changing: false,
    async run({ id, offset = 0 }, place) {
      const { memorial } = place;
      const page = sourcesAt(memorial, id).at(-1)?.hash;
      const bytes =
        (page && (await court.kept.read(memorial.id, page))) ||
        (await keptOutput(court, /^\w+\.\d+\.\d+$/.test(id) ? memorial : undefined, id));
      if (offset >= bytes.length) throw new Error(`The output has only ${bytes.length} bytes.`);
      const start = boundary(bytes, Math.floor(offset));
      const end = boundary(bytes, start + outputLimit(court, place) - NOTE_BYTES);
      const more = end < bytes.length ? `\n[${bytes.length - end} more bytes. Go on with offset ${end}.]` : '';
      return bytes.toString('utf8', start, end) + more;
    },
  };
}
