import { filesAsText } from '../../../shared/changes.ts';
import { inLanguage, LANGUAGES, type Sentence } from '../../../shared/facts/index.ts';
import type { WaitingApproval } from '../../../shared/petitions.ts';
import { revealHidden } from '../../../shared/reveal.ts';
import type { Tiding } from './tiding.ts';

// biome-ignore format: one message a line
const WORDS = {
  approval: ['🔴 Approval needed', '🔴 请御批', '🔴 請御批'],
  question: ['❓ A question', '❓ 请示', '❓ 請示'],
  pending: ['⏳ Queued', '⏳ 排队中', '⏳ 排隊中'],
  in_progress: ['📜 In progress', '📜 办理中', '📜 辦理中'],
  paused: ['⏸ Paused', '⏸ 已暂停', '⏸ 已暫停'],
  completed: ['✅ Completed', '✅ 已办结', '✅ 已辦結'],
  completed_with_issues: ['⚠️ Completed with issues', '⚠️ 办结，有遗留', '⚠️ 辦結，有遺留'],
  rejected: ['⛔ Rejected', '⛔ 已驳回', '⛔ 已駁回'],
  failed: ['❌ Failed', '❌ 失败', '❌ 失敗'],
  cancelled: ['⏹ Cancelled', '⏹ 已撤回', '⏹ 已撤回'],
  approve: ['Approve', '准', '准'],
  reject: ['Reject', '驳回', '駁回'],
  resume: ['Resume', '继续', '繼續'],
  cancel: ['Cancel', '撤回', '撤回'],
  done: ['Done.', '遵旨。', '遵旨。'],
  idle: ['No edict is under way.', '目前没有在办的圣旨。', '目前沒有在辦的聖旨。'],
  cut: ['[Cut short. The whole is in the page.]', '[内容过长，全文见网页。]', '[內容過長，全文見網頁。]'],
  unreadKind: ['Only text, photos and files are read here.', '此处只接收文字、照片和文件。', '此處只接收文字、照片和檔案。'],
  fileTooLarge: ['Telegram gives a bot no file this large. Attach it in the page.', '文件太大，Telegram 不会交给机器人，请在网页上添加。', '檔案太大，Telegram 不會交給機器人，請在網頁上新增。'],
  uncaptioned: ['Tell me what this is.', '请看看这是什么。', '請看看這是什麼。'],
  forgotten: ['That message belongs to no edict. Send yours without replying.', '那条消息不属于任何圣旨，请直接发送。', '那則訊息不屬於任何聖旨，請直接傳送。'],
  help: [
    'Send a message to issue an edict. Reply to one of mine to answer it, guide the work, follow up, or reject a call with your reason. /status lists what is under way.',
    '发消息即下旨。回复我的消息，可以答复请示、追加指示、继续追问，或附上理由驳回操作。/status 查看在办事项。',
    '傳訊息即下旨。回覆我的訊息，可以答覆請示、追加指示、繼續追問，或附上理由駁回操作。/status 查看在辦事項。',
  ],
} as const;

export type Say = ((key: keyof typeof WORDS) => string) & { tell(sentence?: Sentence): string };

/** `language` is an IETF tag. */
export function speak(language = 'en'): Say {
  const traditional = /-(hant|tw|hk|mo)/i.test(language);
  const chinese = traditional ? 2 : 1;
  const column = language.startsWith('zh') ? chinese : 0;
  const tell = (sentence: Sentence = ''): string => inLanguage(sentence, LANGUAGES[column]);
  return Object.assign((key: keyof typeof WORDS) => WORDS[key][column], { tell });
}

function callOf({ official, tool, args, reason, preview }: WaitingApproval, say: Say): string[] {
  const exact = JSON.stringify(args, null, 2) ?? '';
  const repeats = Object.values(args ?? {}).every((value) => value === preview?.text) && preview !== undefined;
  const warning = preview?.warning && `⚠️ ${say.tell(preview.warning)}`;
  return [
    `${official} → ${tool}`,
    preview?.text,
    repeats ? '' : exact,
    say.tell(reason),
    warning,
    preview && filesAsText(preview),
  ].map((part) => revealHidden(part ?? ''));
}

/** Plain text, whose first line is the court's own. */
export function wordingOf(tiding: Tiding, say: Say): string {
  const under = (heading: string, parts: (string | null)[]): string =>
    [`${heading} · ${tiding.edict.title}`, ...parts].filter(Boolean).join('\n\n');
  switch (tiding.type) {
    case 'approval.requested':
      return under(say('approval'), callOf(tiding.approval, say));
    case 'question.asked': {
      const { official, question, options = [] } = tiding.question;
      return under(say('question'), [`${official}: ${question}`, options.map((option) => `• ${option}`).join('\n')]);
    }
    case 'edict.paused':
      return under(say('paused'), [say.tell(tiding.reason)]);
    case 'edict.finished':
      return under(say(tiding.status), [tiding.reply, tiding.issues.map((issue) => `• ${say.tell(issue)}`).join('\n')]);
  }
}

/** Parts of at most `length` UTF-16 units, cut at a line's end where one is near and never inside a character. */
export function splitText(text: string, length: number): string[] {
  const parts: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + length;
    if (end < text.length) {
      const line = text.slice(start, end).lastIndexOf('\n');
      if (line > length / 2) end = start + line + 1;
      else if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end -= 1;
    }
    parts.push(text.slice(start, end));
  }
  return parts;
}
