import type { Risk } from '../../../shared/events/core.ts';
import { messages } from '../../i18n/index.ts';

/** Words that several of these pages need. */
export const word = messages({
  name: ['Name', '名称', '名稱'],
  taken: [
    '"{name}" exists already. Choose another name.',
    '“{name}”已存在，请换一个名称。',
    '「{name}」已存在，請換一個名稱。',
  ],
  remove: ['Remove', '移除', '移除'],
  removeNamed: ['Remove {name}', '移除 {name}', '移除 {name}'],
  editNamed: ['Edit {name}', '编辑 {name}', '編輯 {name}'],
  final: ['This cannot be undone.', '此操作无法撤销。', '此操作無法復原。'],
  grantedTo: ['Granted to', '授予', '授予'],
  command: ['Command', '命令', '指令'],
  args: ['Arguments, one a line', '参数（每行一个）', '參數（每行一個）'],
});

export const riskName = messages<Risk>({
  high: ['High: asks first', '高：先请示', '高：先請示'],
  medium: ['Medium: runs, is shown', '中：直接执行并显示', '中：直接執行並顯示'],
  low: ['Low: runs', '低：直接执行', '低：直接執行'],
});
