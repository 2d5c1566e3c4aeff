import { isDeepStrictEqual } from 'node:util';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { orNothing } from '../../../shared/values.ts';
import type { Court } from '../../court.ts';
import type { Place, ToolResult } from '../../kernel/ports.ts';
import { keepPicture, showEach } from '../../tools/parts.ts';

/** A content block, which MCP and ACP spell alike. */
interface Block {
  type: string;
  text?: string;
  uri?: string | null;
  mimeType?: string | null;
  data?: string;
  resource?: { uri: string; text?: string; blob?: string; mimeType?: string | null };
}

/** Anything but text is only named. */
export function textOfBlock(block: Block): string {
  const text = block.text ?? block.resource?.text;
  if (text !== undefined) return text;
  return `[${[block.type, block.uri ?? block.resource?.uri ?? block.mimeType].filter(Boolean).join(': ')}]`;
}

/** Servers are told to repeat their structured content as text, and many give a summary instead. */
function repeats({ text }: Block, structured: Record<string, unknown>): boolean {
  if (text === undefined) return false;
  const values = Object.values(structured);
  if (values.length === 1 && values[0] === text) return true;
  return orNothing(() => isDeepStrictEqual(JSON.parse(text), structured)) ?? false;
}

/** The official sees the pictures. Other bytes, such as a sound, are kept for the emperor to download. */
export async function resultOf(court: Court, place: Place, result: CallToolResult): Promise<ToolResult> {
  const { output, parts } = await showEach([...(result.content as Block[]).entries()], async ([index, block]) => {
    if (block.type === 'resource_link') return { output: JSON.stringify(block) };
    const encoded = block.data ?? block.resource?.blob;
    if (encoded === undefined) return { output: textOfBlock(block) };
    const bytes = Buffer.from(encoded, 'base64');
    const mediaType = block.mimeType ?? block.resource?.mimeType ?? 'application/octet-stream';
    const name = block.resource?.uri ?? `${block.type}-${index + 1}`;
    if (mediaType.startsWith('image/')) return keepPicture(court, place, bytes, name);
    const hash = court.kept.put(place.memorial.id, bytes);
    return { output: textOfBlock(block), parts: [{ hash, name, mediaType, bytes: bytes.length }] };
  });
  const { structuredContent: structured, content } = result;
  // Structured content that only wraps the blocks would spell out a picture's bytes.
  const told = (data: Record<string, unknown>): boolean =>
    isDeepStrictEqual(Object.values(data), [content]) || (content as Block[]).some((block) => repeats(block, data));
  const further = structured && !told(structured) && JSON.stringify(structured);
  return { output: [output, further].filter(Boolean).join('\n') || 'Done.', parts, failed: result.isError };
}
