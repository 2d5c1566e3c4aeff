import { LRUCache } from 'lru-cache';
import { offload } from '../documents/offload.ts';
import { messageOf } from '../errors.ts';
import { picturesIn, withPictures } from '../kernel/pictures.ts';
import { type Message, ModelError, type Picture } from '../kernel/ports.ts';
import type { Provider } from './provider.ts';

/** llama.cpp and Ollama refuse a picture with a 500 and OpenRouter with a 404, each naming it. */
function mayRefusePictures(error: unknown): boolean {
  if (!(error instanceof ModelError) || error.kind === 'rate_limited' || error.kind === 'context_too_long')
    return false;
  return error.kind === 'bad_request' || /\bimage|multimodal/i.test(error.message);
}

/** What one model can be shown. It is taken to see until it refuses a request that it then answers without the pictures. */
export class Sight {
  private readonly accepted = new Set<string>();
  private readonly refused = new Set<string>();
  /** What OCR read, by the picture's hash. Each turn sends it again. */
  private readonly words = new LRUCache<string, string>({
    maxSize: 1_000_000,
    sizeCalculation: (text) => text.length + 1,
  });

  constructor(private readonly kind: Provider['kind']) {}

  async show<Reply>(messages: Message[], send: (messages: Message[]) => Promise<Reply>): Promise<Reply> {
    if (messages.every((message) => picturesIn(message).length === 0)) return send(messages);
    const shown = await this.without(messages, this.refused);
    const untried = shown.flatMap(picturesIn).flatMap(({ hash }) => (this.accepted.has(hash) ? [] : hash));
    try {
      const reply = await send(shown);
      for (const hash of untried) this.accepted.add(hash);
      return reply;
    } catch (error) {
      if (untried.length === 0 || !mayRefusePictures(error)) throw error;
      const reply = await send(await this.without(messages, new Set([...this.refused, ...untried])));
      for (const hash of untried) this.refused.add(hash);
      return reply;
    }
  }

  /** A picture that cannot be shown leaves the reason in its place, and the words that OCR reads in it. */
  private async without(messages: Message[], refused: Set<string>): Promise<Message[]> {
    const reasons = new Map<Picture, string>();
    for (const picture of messages.flatMap(picturesIn)) {
      const obstacle = this.obstacle(picture, refused);
      if (obstacle)
        reasons.set(picture, `${obstacle}.\n${await this.wordsIn(picture)}\nDo not guess what else it shows`);
    }
    return messages.map((message) => withPictures(message, (picture) => reasons.get(picture) ?? picture));
  }

  private async wordsIn({ hash, base64 = '' }: Picture): Promise<string> {
    const words =
      this.words.get(hash) ??
      (await offload('recognise', [Buffer.from(base64, 'base64')]).catch(
        (error) => `[OCR failed: ${messageOf(error)}]`,
      ));
    this.words.set(hash, words);
    return words;
  }

  private obstacle(picture: Picture, refused: Set<string>): string | undefined {
    const sees = this.accepted.size > 0 || this.kind === 'anthropic' || this.kind === 'gemini';
    if (this.kind === 'embedded' || (!sees && refused.size > 0)) return 'this model cannot see pictures';
    return refused.has(picture.hash) ? 'the provider refused it' : undefined;
  }
}
