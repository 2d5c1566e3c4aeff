import type { Category, Finder } from '../../../shared/vault.ts';
import { messages } from '../../i18n/index.ts';

export const categoryName = messages<Category>({
  personal: ['Personal', '个人', '個人'],
  preference: ['Preference', '偏好', '偏好'],
  project: ['Project', '项目', '專案'],
  decision: ['Decision', '决策', '決策'],
  daily_summary: ['Daily summary', '每日纪要', '每日紀要'],
  lesson: ['Lesson', '经验教训', '經驗教訓'],
  knowledge: ['Knowledge', '典籍', '典籍'],
});

export const finderName = messages<Finder>({
  words: ['found by words', '字面命中', '字面命中'],
  meaning: ['found by meaning', '语义命中', '語意命中'],
  neighbour: ['next to a match', '紧邻命中', '緊鄰命中'],
});

export const t = messages({
  title: ['Vault', '记忆库', '記憶庫'],
  count: ['{count} {count|memory|memories}', '共 {count} 条记忆', '共 {count} 條記憶'],
  memories: ['Memories', '记忆', '記憶'],
  documents: ['Documents', '典籍', '典籍'],
  search: ['Search the vault', '搜索记忆库', '搜尋記憶庫'],
  category: ['Category', '类别', '類別'],
  everyCategory: ['All categories', '全部类别', '全部類別'],
  official: ['Official', '官员', '官員'],
  everyOfficial: ['All officials', '全部官员', '全部官員'],
  add: ['Add a memory', '新增记忆', '新增記憶'],
  edit: ['Edit the memory', '修改记忆', '修改記憶'],
  text: ['What to remember', '要记住的内容', '要記住的內容'],
  reader: ['Who recalls it', '谁可调阅', '誰可調閱'],
  court: ['The whole court', '满朝官员', '滿朝官員'],
  only: ['{name} only', '仅{name}', '僅{name}'],
  onlyIn: ['Only in the workspace {path}', '仅限工作区 {path}', '僅限工作區 {path}'],
  always: ['Recall it for every task', '每项差事都调阅', '每項差事都調閱'],
  standing: ['every task', '常令', '常令'],
  retired: ['retired', '已停用', '已停用'],
  retire: ['Retired: keep it, but never recall it', '停用：保留但不再调阅', '停用：保留但不再調閱'],
  formerly: ['Formerly: {text}', '原为：{text}', '原為：{text}'],
  memorial: ['Memorial', '来源奏折', '來源奏摺'],
  more: ['Show more', '显示更多', '顯示更多'],
  whole: ['Show all of it', '展开全文', '展開全文'],
  all: ['All memories', '全部记忆', '全部記憶'],
  gone: ['This memory has been deleted', '这条记忆已删除', '這條記憶已刪除'],
  empty: ['The vault is empty', '记忆库尚空', '記憶庫尚空'],
  emptyHint: [
    'Tell the court something worth remembering, or add a memory here.',
    '下旨时说出值得记住的事，或在此新增一条。',
    '下旨時說出值得記住的事，或在此新增一條。',
  ],
  noMatch: ['Nothing matches', '没有相符的记忆', '沒有相符的記憶'],
  deleteMemory: ['Delete this memory?', '删除这条记忆？', '刪除這條記憶？'],
  deleteDocument: ['Delete this document?', '删除这份典籍？', '刪除這份典籍？'],
  deleteHint: [
    'Its text is erased for good, also from the memorials that quote it.',
    '其文字将被永久抹去，引用它的奏折中也一并抹去。',
    '其文字將被永久抹去，引用它的奏摺中也一併抹去。',
  ],
  export: ['Export', '导出', '匯出'],
  import: ['Import', '导入', '匯入'],
  imported: [
    'Imported {added}; {skipped} already in the vault.',
    '已导入 {added} 条，{skipped} 条原已存在。',
    '已匯入 {added} 條，{skipped} 條原已存在。',
  ],
  notAnExport: ['{name} is not a vault export.', '{name} 不是记忆库的导出文件。', '{name} 不是記憶庫的匯出檔。'],
  upload: ['Upload documents', '上传典籍', '上傳典籍'],
  reading: ['Reading {name}', '正在读取 {name}', '正在讀取 {name}'],
  noDocuments: ['No documents yet', '尚无典籍', '尚無典籍'],
  documentsHint: [
    'Markdown, text, PDF or DOCX. Officials find passages in them and cite file and place.',
    '支持 Markdown、纯文本、PDF 和 DOCX。官员会从中查阅段落，并注明文件与出处。',
    '支援 Markdown、純文字、PDF 和 DOCX。官員會從中查閱段落，並註明檔案與出處。',
  ],
  passages: ['{count} {count|passage|passages}', '{count} 段', '{count} 段'],
  indexing: [
    'Indexing by meaning: {done} of {count}',
    '正在建立语义索引：{done} / {count}',
    '正在建立語意索引：{done} / {count}',
  ],
  off: [
    'Searching by keywords only: embeddings are turned off in the settings.',
    '目前只按关键词搜索：设置中已关闭语义向量。',
    '目前只依關鍵字搜尋：設定中已關閉語意向量。',
  ],
  fetching: [
    'Searching by keywords only until the embedding model has been downloaded.',
    '语义模型下载完成前，只按关键词搜索。',
    '語意模型下載完成前，只依關鍵字搜尋。',
  ],
  loading: ['Loading the embedding model…', '正在载入语义模型…', '正在載入語意模型…'],
  failed: [
    'Searching by keywords only, because the embedding model failed: {error}',
    '语义模型出错，目前只按关键词搜索：{error}',
    '語意模型出錯，目前只依關鍵字搜尋：{error}',
  ],
});
