import { setTimeout as sleep } from 'node:timers/promises';
import type { CallbackQuery, Message, Update } from 'grammy/types';
import type { Sentence } from '../../../shared/facts/index.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { SCHEDULE_CHANNEL } from '../../../shared/routines.ts';
import type { TelegramSettings } from '../../../shared/settings/channels.ts';
import { oneLine } from '../../../shared/summary.ts';
import type { Court } from '../../court.ts';
import { causeOf, problemOf } from '../../errors.ts';
import { issueEdict } from '../../routines/issue.ts';
import { Bookmark } from '../../settings/bookmark.ts';
import { saveAttachment } from '../../tools/attachments.ts';
import { Courier } from '../tidings/courier.ts';
import type { Tiding } from '../tidings/tiding.ts';
import { type Say, speak, splitText, wordingOf } from '../tidings/wording.ts';
import { Albums, fileIn } from './files.ts';
import { type Buttons, Line, MESSAGE_LENGTH } from './line.ts';
import { button, buttonsOf, obeyButton, obeyReply, type Subject, subjectOf } from './orders.ts';
import type { Pairing } from './pairing.ts';

const CHANNEL = 'telegram';
const POLL_SECONDS = 30;
const REST_AFTER_FAILURE_MS = 60_000;
/** Telegram keeps an update for a day, and after a quiet week numbers the next one at random. */
const OFFSET_VALID_MS = 2 * 24 * 3_600_000;
const MAX_PARTS = 5;
const MAX_LISTED = 10;
const SUBJECTS_KEPT = 500;
const TOAST_LENGTH = 100;

interface Kept {
  offset?: number;
  offsetAt?: number;
  language?: string;
  /** By `chat/message`, oldest first. */
  subjects: [string, Subject][];
}

export class Bot {
  /** Known once Telegram has accepted the token. */
  username?: string;
  readonly line: Line;
  private readonly kept: Bookmark<Kept>;
  private readonly report: (problem?: Sentence) => void;
  private readonly albums = new Albums((messages) => void this.hear(messages));

  /** Works until `signal` fires. */
  constructor(
    private readonly court: Court,
    token: string,
    private readonly pairing: Pairing,
    signal: AbortSignal,
    report: (problem?: Sentence) => void,
  ) {
    this.report = (problem) => signal.aborted || report(problem);
    this.line = new Line(token, this.settings?.apiRoot, signal, this.report);
    this.kept = new Bookmark(court.home, `telegram-${Number.parseInt(token, 10)}`, { subjects: [] });
    new Courier(court, CHANNEL, { deliver: (tiding) => this.deliver(tiding), report: this.report }, signal);
    void this.poll(signal);
  }

  private get settings(): TelegramSettings | undefined {
    return this.court.settings.current.telegram;
  }

  private get say(): Say {
    return speak(this.kept.value.language);
  }

  private async poll(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        if (!this.username) {
          this.username = (await this.line.call((api, stop) => api.getMe(stop))).username;
          this.report();
        }
        const { offset, offsetAt = 0 } = this.kept.value;
        const query = { offset: Date.now() - offsetAt < OFFSET_VALID_MS ? offset : undefined, timeout: POLL_SECONDS };
        const updates = await this.line.call((api, stop) =>
          api.getUpdates({ ...query, allowed_updates: ['message', 'callback_query'] }, stop),
        );
        for (const update of updates) if (!signal.aborted) await this.take(update);
      } catch (error) {
        this.username = undefined;
        this.report(problemOf(error));
        await sleep(REST_AFTER_FAILURE_MS, undefined, { signal, ref: false }).catch(() => undefined);
      }
    }
  }

  private async take({ update_id, message, callback_query: query }: Update): Promise<void> {
    const chat = (message ?? query?.message)?.chat;
    const from = (message ?? query)?.from;
    const paired = chat?.type === 'private' && from?.id === chat.id && this.settings?.chats.includes(chat.id);
    const language = (paired && from.language_code) || this.kept.value.language;
    // Before it is obeyed: a crash may lose an order, which then has no acknowledgement, but never repeats one.
    this.kept.save({ ...this.kept.value, offset: update_id + 1, offsetAt: Date.now(), language });
    if (paired && query) await this.press(query);
    else if (paired && message?.media_group_id) this.albums.add(message.media_group_id, message);
    else if (paired && message) await this.hear([message]);
    else if (message?.chat.type === 'private' && this.pairing.redeem(message.text ?? '', Date.now())) {
      const chats = [...(this.settings?.chats ?? []), message.chat.id];
      this.court.settings.edit([{ path: ['telegram', 'chats'], value: chats }]);
      this.answer(message, speak(from?.language_code)('help'));
    }
  }

  /** One message, or those of an album. */
  private async hear(messages: Message[]): Promise<void> {
    const [first] = messages as [Message];
    await this.obey(first, messages).catch((error) => this.answer(first, this.say.tell(causeOf(error))));
  }

  private async saveFiles(messages: Message[], workspace: string): Promise<string[]> {
    const files = messages.flatMap((message) => fileIn(message) ?? []);
    if (files.some(({ isTooLarge }) => isTooLarge)) throw new Error(this.say('fileTooLarge'));
    const paths: string[] = [];
    for (const { id, name } of files)
      paths.push(await saveAttachment({ workspace, home: this.court.home }, name, await this.line.download(id)));
    return paths;
  }

  private async obey(message: Message, album: Message[]): Promise<void> {
    const { kernel } = this.court;
    const { chat, reply_to_message: repliedTo } = message;
    const captions = album.flatMap(({ caption }) => caption ?? []).join('\n');
    const text = album.some(fileIn) ? captions || this.say('uncaptioned') : message.text;
    const command = /^\/(\w+)(?:@\w+)?(?:\s|$)/.exec(message.text ?? '')?.[1];
    if (!text) this.answer(message, this.say('unreadKind'));
    else if (command === 'status') {
      if (kernel.live.size === 0) this.answer(message, this.say('idle'));
      for (const memorial of [...kernel.live.values()].slice(-MAX_LISTED)) this.show(message, memorial);
    } else if (command) this.answer(message, this.say('help'));
    else if (repliedTo) {
      const find = (): Subject | undefined =>
        this.kept.value.subjects.find(([key]) => key === `${chat.id}/${repliedTo.message_id}`)?.[1];
      const subject = find() ?? (await this.line.settled().then(find));
      if (!subject) throw new Error(this.say('forgotten'));
      const paths = await this.saveFiles(album, kernel.require(subject.edictId).edict.workspace);
      obeyReply(kernel, subject, [text, ...paths].join('\n'));
      await kernel.durable();
      this.answer(message, this.say(subject.approval ? 'rejected' : 'done'), { edictId: subject.edictId });
    } else {
      const paths = await this.saveFiles(album, this.court.workspace);
      const memorial = await issueEdict(
        this.court,
        { text, attachments: paths.length > 0 ? paths : undefined },
        CHANNEL,
      );
      this.remember(chat.id, message.message_id, { edictId: memorial.id });
      await kernel.durable();
      this.show(message, memorial);
    }
  }

  private async press({ id, data = '', message }: CallbackQuery): Promise<void> {
    let text = this.say('done');
    try {
      obeyButton(this.court.kernel, data);
      await this.court.kernel.durable();
    } catch (error) {
      text = oneLine(this.say.tell(causeOf(error)), TOAST_LENGTH);
    }
    // Both are courtesies, and Telegram refuses the first once the press is a few seconds old.
    await Promise.allSettled([
      this.line.once((api, stop) => api.answerCallbackQuery(id, { text }, stop)),
      message &&
        this.line.once((api, stop) => api.editMessageReplyMarkup(message.chat.id, message.message_id, {}, stop)),
    ]);
  }

  private show(to: Message, { id, status, edict }: Memorial): void {
    const verbs = status === 'paused' ? (['resume', 'cancel'] as const) : (['cancel'] as const);
    const buttons = this.court.kernel.live.has(id) ? [verbs.map((verb) => button(this.say, verb, id))] : undefined;
    this.answer(to, `${this.say(status)} · ${oneLine(edict.text)}`, { edictId: id }, buttons);
  }

  /** Does not wait, so that a slow send holds up no later order. */
  private answer(to: Message, text: string, subject?: Subject, buttons?: Buttons): void {
    this.send(to.chat.id, [text.slice(0, MESSAGE_LENGTH)], subject, buttons).catch((error) =>
      this.report(problemOf(error)),
    );
  }

  private async deliver(tiding: Tiding): Promise<void> {
    const own = tiding.edict.channel === CHANNEL || tiding.edict.channel === SCHEDULE_CHANNEL;
    if (tiding.type === 'edict.finished' && !own && this.settings?.replies !== 'all') return;
    const all = splitText(wordingOf(tiding, this.say), MESSAGE_LENGTH).filter((part) => part.trim());
    const whole = all.length <= MAX_PARTS;
    const parts = whole ? all : [...all.slice(0, MAX_PARTS - 1), this.say('cut')];
    for (const chat of this.settings?.chats ?? []) {
      // One chat that has blocked the bot must not silence the others.
      await this.send(chat, parts, subjectOf(tiding), buttonsOf(tiding, this.say, whole)).catch((error) =>
        this.report(problemOf(error)),
      );
    }
  }

  private async send(chat: number, parts: string[], subject?: Subject, buttons?: Buttons): Promise<void> {
    for (const [index, part] of parts.entries()) {
      const id = await this.line.send(chat, part, index === parts.length - 1 ? buttons : undefined);
      if (subject) this.remember(chat, id, subject);
    }
  }

  private remember(chat: number, message: number, subject: Subject): void {
    const subjects: Kept['subjects'] = [...this.kept.value.subjects, [`${chat}/${message}`, subject]];
    this.kept.save({ ...this.kept.value, subjects: subjects.slice(-SUBJECTS_KEPT) });
  }
}
