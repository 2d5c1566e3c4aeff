import type { Part } from '../../shared/events/core.ts';
import type { Message, Picture } from './ports.ts';

/** Beyond this many in one request, Anthropic takes only small ones. */
const MAX_PICTURES = 20;
/** For one request. In base64, and with the text, it stays under the 20 MB that Gemini takes. */
const MAX_PICTURE_BYTES = 13 * 2 ** 20;

export const isPicture = (part: Part): part is Picture => part.width !== undefined;

export function picturesIn(message: Message): Picture[] {
  return message.role === 'user' ? (message.pictures ?? []) : message.calls.flatMap(({ pictures }) => pictures ?? []);
}

/** Anthropic's rule: a token for each patch of 28 pixels, up to the size to which it scales a picture. The provider's own count corrects it. */
export function pictureTokens(pictures: Picture[]): number {
  return pictures.reduce(
    (sum, { width, height }) => sum + Math.min(4784, Math.ceil(width / 28) * Math.ceil(height / 28)),
    0,
  );
}

/** `choose` returns the picture to send, or the reason why not, which the model reads in its place. */
export function withPictures(message: Message, choose: (picture: Picture) => Picture | string): Message {
  function sift(text: string, all: Picture[] = []): [string, Picture[] | undefined] {
    const chosen = all.map(choose);
    const notes = chosen.map((why, i) => (typeof why === 'string' ? `\n[${all[i]?.name} is not shown: ${why}.]` : ''));
    const shown = chosen.filter((picture) => typeof picture !== 'string');
    return [text + notes.join(''), shown.length > 0 ? shown : undefined];
  }
  if (message.role === 'user') {
    const [text, pictures] = sift(message.text, message.pictures);
    return { role: 'user', text, pictures };
  }
  const calls = message.calls.map((call) => {
    const [output, pictures] = sift(call.output, call.pictures);
    return { ...call, output, pictures };
  });
  return { ...message, calls };
}

/** Puts in the bytes of the latest pictures, as many as one request holds. A worker needs nothing more. */
export async function loadPictures(
  messages: readonly Message[],
  read: (hash: string) => Promise<Buffer | undefined>,
): Promise<Message[]> {
  const loaded = new Map<Picture, Picture | string>();
  let room = MAX_PICTURE_BYTES;
  for (const picture of messages.flatMap(picturesIn).slice(-MAX_PICTURES).reverse()) {
    room -= picture.bytes;
    if (room < 0) break;
    const base64 = (await read(picture.hash))?.toString('base64');
    loaded.set(picture, base64 ? { ...picture, base64 } : 'its copy is missing from the data folder');
  }
  const crowded = 'later pictures fill this request. Read it again if you need it';
  return messages.map((message) => withPictures(message, (picture) => loaded.get(picture) ?? crowded));
}
