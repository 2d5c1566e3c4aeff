import type { Message } from 'grammy/types';

/** The most that the Bot API hands to a bot. */
export const MAX_FILE_MB = 20;
/** The photos of an album come as separate messages, and nothing marks the last. */
const ALBUM_GAP_MS = 1500;

export interface SentFile {
  id: string;
  name: string;
  isTooLarge: boolean;
}

/** Telegram lists the sizes of a photo, and all are JPEG. */
export function fileIn({ photo, document, message_id }: Message): SentFile | undefined {
  const file = photo?.toSorted((a, b) => a.width - b.width).at(-1) ?? document;
  const name = photo ? `photo-${message_id}.jpg` : (document?.file_name ?? `file-${message_id}`);
  return file && { id: file.file_id, name, isTooLarge: (file.file_size ?? 0) > MAX_FILE_MB * 2 ** 20 };
}

/** Hands on the messages of each album together. */
export class Albums {
  private readonly open = new Map<string, { messages: Message[]; timer: NodeJS.Timeout }>();

  constructor(private readonly deliver: (messages: Message[]) => void) {}

  add(id: string, message: Message): void {
    const { messages = [], timer } = this.open.get(id) ?? {};
    clearTimeout(timer);
    messages.push(message);
    const close = (): void => {
      this.open.delete(id);
      this.deliver(messages);
    };
    this.open.set(id, { messages, timer: setTimeout(close, ALBUM_GAP_MS).unref() });
  }
}
