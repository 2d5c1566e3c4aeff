import type { Extra } from '../../../shared/replay.ts';
import { messages } from '../../i18n/index.ts';

export const t = messages({
  title: ['Export a replay', '导出回放', '匯出重播'],
  about: [
    'One HTML file that plays this memorial in a browser, with no server, no token and no network.',
    '一个 HTML 文件，用浏览器打开即可回放这份奏折，无需服务器、令牌或网络。',
    '一個 HTML 檔案，用瀏覽器開啟即可重播這份奏摺，無需伺服器、權杖或網路。',
  ],
  always: ['Always in it', '始终包含', '一律包含'],
  alwaysHint: [
    'Your words and the answers to you, who did what and when, the cost, and the names of files.',
    '您的吩咐和给您的答复、谁在何时做了什么、费用，以及文件名。',
    '您的吩咐和給您的答覆、誰在何時做了什麼、費用，以及檔名。',
  ],
  extras: ['Add', '另外加入', '另外加入'],
  never: ['Never in it', '从不包含', '永不包含'],
  neverHint: ['Your keys and the token of this court.', '您的密钥和本朝廷的令牌。', '您的金鑰和本朝廷的權杖。'],
  holds: ['What the file holds', '文件中的内容', '檔案中的內容'],
  read: [
    'Read it before you send it: an answer can repeat what is in your files.',
    '发送前请过目：答复可能复述您文件中的内容。',
    '傳送前請過目：答覆可能複述您檔案中的內容。',
  ],
  find: ['Find in these texts', '在这些文字中查找', '在這些文字中尋找'],
  notFound: ['No text in the file has this.', '文件中的文字不含此内容。', '檔案中的文字不含此內容。'],
  more: ['Show {n} more', '再显示 {n} 条', '再顯示 {n} 則'],
  picture: ['Picture {n}', '图片 {n}', '圖片 {n}'],
  sum: [
    '{size} · {texts, plural, one {# text} other {# texts}} · {pictures, plural, =0 {no pictures} one {# picture} other {# pictures}}',
    '{size} · {texts} 条文字 · {pictures} 张图片',
    '{size} · {texts} 則文字 · {pictures} 張圖片',
  ],

  noRecording: ['The recording could not be loaded', '录像载入失败', '錄影載入失敗'],
  firstRun: [
    'A real run on the sample workspace, model-played through a relay. No model is called now, and no file is touched.',
    '在示例工作区上的一次真实运行，由模型通过中继扮演。此刻不调用模型，也不改动文件。',
    '在範例工作區上的一次真實執行，由模型透過中繼扮演。此刻不呼叫模型，也不變更檔案。',
  ],
  sent: [
    'Run with {models}. {mark} stands for what was left out of this replay.',
    '所用模型：{models}。{mark} 表示回放中略去的内容。',
    '所用模型：{models}。{mark} 表示重播中略去的內容。',
  ],
});

export const extraName = messages<Extra>({
  files: ['Files made or changed', '生成或改动的文件', '產生或變更的檔案'],
  talk: ['Words between officials', '官员之间的往来', '官員之間的往來'],
  tools: ['Tool calls and output', '工具调用与输出', '工具呼叫與輸出'],
  pictures: ['Pictures that officials saw', '官员看过的图片', '官員看過的圖片'],
  memories: ['Memories', '记忆', '記憶'],
  paths: ['Local paths', '本机路径', '本機路徑'],
});

export const extraHint = messages<Extra>({
  files: [
    'Previews, changes, and the rows behind their figures.',
    '预览、改动，以及图表所依据的数据行。',
    '預覽、變更，以及圖表所依據的資料列。',
  ],
  talk: [
    'Briefs, reports and verdicts, which may quote your files.',
    '交办、回报和评判，其中可能引用您的文件。',
    '交辦、回報和評判，其中可能引用您的檔案。',
  ],
  tools: [
    'With all that officials read or wrote in your files.',
    '包括官员在您的文件中读到和写下的一切。',
    '包括官員在您的檔案中讀到和寫下的一切。',
  ],
  pictures: [
    'Attachments and screenshots. Check them for keys yourself.',
    '附件和截图。请自行检查其中有无密钥。',
    '附件和截圖。請自行檢查其中有無金鑰。',
  ],
  memories: ['What was recalled from the vault, or saved.', '从记忆库调阅或存入的内容。', '從記憶庫調閱或存入的內容。'],
  paths: ['Where things are on this computer.', '文件在这台电脑上的位置。', '檔案在這台電腦上的位置。'],
});
