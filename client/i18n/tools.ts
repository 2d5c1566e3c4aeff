import { traitOf } from '../store/court.ts';
import { messages } from './index.ts';

/** The tools that are better named than by their trait. An outside agent's calls read like the court's own. */
const DEEDS = {
  read: ['read_output', 'command_output', 'agent_read'],
  search: ['search_files', 'find_tools', 'search_memory', 'search_web', 'agent_search'],
  query: ['query_table'],
  change: ['edit_file', 'edit_document', 'agent_edit', 'agent_move', 'agent_changes'],
  remove: ['delete_file', 'agent_delete'],
  run: ['agent_execute'],
  fetch: ['agent_fetch'],
  browse: ['browser'],
  appoint: ['appoint_official'],
};
type Deed = keyof typeof DEEDS | 'write' | 'remote' | 'other';
const BY_TRAIT = { reads: 'read', writes: 'write', executes: 'run', network: 'fetch' } as const;

const toDo = messages<Deed>({
  read: ['read', '查阅文件', '查閱檔案'],
  search: ['search', '检索', '檢索'],
  query: ['query a table', '查询表格', '查詢表格'],
  write: ['write a file', '写入文件', '寫入檔案'],
  change: ['change a file', '修改文件', '修改檔案'],
  remove: ['delete a file', '删除文件', '刪除檔案'],
  run: ['run a command', '执行命令', '執行指令'],
  fetch: ['fetch a web address', '访问网址', '存取網址'],
  browse: ['use the browser', '使用浏览器', '使用瀏覽器'],
  appoint: ['appoint an official', '任命官员', '任命官員'],
  remote: ['use {tool} on {server}', '使用 {server} 的 {tool}', '使用 {server} 的 {tool}'],
  other: ['use {tool}', '使用 {tool}', '使用 {tool}'],
});

const doing = messages<Deed>({
  read: ['Reading', '正在查阅', '正在查閱'],
  search: ['Searching', '正在检索', '正在檢索'],
  query: ['Querying a table', '正在查询表格', '正在查詢表格'],
  write: ['Writing a file', '正在写入文件', '正在寫入檔案'],
  change: ['Changing a file', '正在修改文件', '正在修改檔案'],
  remove: ['Deleting a file', '正在删除文件', '正在刪除檔案'],
  run: ['Running a command', '正在执行命令', '正在執行指令'],
  fetch: ['Fetching a page', '正在访问网址', '正在存取網址'],
  browse: ['Using the browser', '正在使用浏览器', '正在使用瀏覽器'],
  appoint: ['Appointing an official', '正在任命官员', '正在任命官員'],
  remote: ['Using {tool} on {server}', '正在使用 {server} 的 {tool}', '正在使用 {server} 的 {tool}'],
  other: ['Using {tool}', '正在使用 {tool}', '正在使用 {tool}'],
});

function inWords(words: typeof toDo, name: string): string {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  if (server && tool) return words('remote', { server, tool });
  const deed = Object.entries(DEEDS).find(([, tools]) => tools.includes(name))?.[0] as Deed | undefined;
  const trait = traitOf(name);
  return words(deed ?? (trait ? BY_TRAIT[trait] : 'other'), { tool: name });
}

/** "run a command" */
export const deedOf = (tool: string): string => inWords(toDo, tool);
/** "Running a command" */
export const doingOf = (tool: string): string => inWords(doing, tool);
