import { CLERK } from '../../../shared/officials.ts';
import type { Duty } from '../../../shared/presence.ts';
import { formatDuration } from '../../i18n/format.ts';
import { messages } from '../../i18n/index.ts';
import { deedOf, doingOf } from '../../i18n/tools.ts';
import { common, holderName, officialName, statusName } from '../../i18n/words.ts';
import { courtStore } from '../../store/court.ts';

const t = messages({
  thinking: ['Thinking', '思考中', '思考中'],
  waiting: ['Waiting for {names}', '等候{names}', '等候{names}'],
  approval: ['Asks to {deed}', '请求{deed}', '請求{deed}'],
  question: ['Waiting for your answer', '等您答复', '等您答覆'],
  failed: ['Failed', '出错了', '出錯了'],
  queued: ['Queued for a model', '排队等候模型', '排隊等候模型'],
  retrying: ['The model call failed and will be tried again', '模型调用失败，稍后重试', '模型呼叫失敗，稍後重試'],
  left: ['{time} left', '还剩 {time}', '還剩 {time}'],
});

/** A clerk's figure is named after its assignment, as `edict/a3`. */
function nameOf(id: string): string {
  const [edictId = '', assignment] = id.split('/');
  if (!assignment) return officialName(id);
  return holderName(courtStore.getState().stage.memorials[edictId]?.assignments[assignment] ?? { official: CLERK });
}

/** What an official is doing, and who or what holds them up. */
export function activityOf({ state, tool = '', waitingFor, retryAt, held }: Duty): string {
  if (state === 'THINKING') return t('thinking');
  if (state === 'ACTING') return doingOf(tool);
  if (state === 'WAITING') return t('waiting', { names: [...new Set(waitingFor.map(nameOf))].join(common('comma')) });
  if (state === 'WAITING_FOR_HUMAN') return t(tool === 'ask_emperor' ? 'question' : 'approval', { deed: deedOf(tool) });
  if (state === 'ERROR') return t('failed');
  if (retryAt) return t('retrying');
  return held === 'paused' ? statusName(held) : t('queued');
}

/** How long it has taken and, where that is known, how long it may still take. */
export function clockOf({ since, deadline, retryAt }: Duty, now: number): string {
  const whole = (ms: number): string => formatDuration(Math.max(0, Math.round(ms / 1000) * 1000));
  if (retryAt) return t('left', { time: whole(retryAt - now) });
  return deadline ? `${whole(now - since)} · ${t('left', { time: whole(deadline - now) })}` : whole(now - since);
}
