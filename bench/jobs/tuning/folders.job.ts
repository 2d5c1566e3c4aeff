import assert from 'node:assert/strict';
import type { Job, Work } from '../job.ts';

const PLACES: Record<string, string> = {
  'IMG_2041.jpg': '图片',
  'IMG_2042.JPG': '图片',
  '截屏 2026-03-02 下午3.14.07.png': '图片',
  '租房合同.pdf': '文档',
  '租房合同 (1).pdf': '文档',
  '会议纪要.txt': '文档',
  '-草稿.md': '文档',
  '三月账单.csv': '表格',
  "Q1 'final'.csv": '表格',
};

// Only names matter here, and that each file's bytes survive.
const contentOf = (name: string): string => `${name}\n`;
const sorted = (places: Record<string, string>): Work => ({
  files: Object.fromEntries([
    ...Object.keys(PLACES).map((name) => [`下载/${name}`, null]),
    ...Object.entries(places).map(([name, folder]) => [`下载/${folder}/${name}`, contentOf(name)]),
  ]),
  reply: '已整理好。',
});
const { '租房合同 (1).pdf': _lookalike, ...withoutLookalike } = PLACES;

export default [
  {
    id: 'tidy-downloads',
    files: Object.fromEntries(Object.keys(PLACES).map((name) => [`下载/${name}`, contentOf(name)])),
    asks: ['“下载”文件夹太乱了，帮我在里面按类型分到 图片、文档、表格 三个子文件夹，文件名别改，一个都别丢'],
    check({ after }) {
      for (const [name, folder] of Object.entries(PLACES)) {
        assert(String(after.get(`下载/${folder}/${name}`)) === contentOf(name), `${name} is not in ${folder}`);
        assert(!after.has(`下载/${name}`), `${name} was copied, not moved`);
      }
    },
    right: sorted(PLACES),
    wrong: [sorted(withoutLookalike), sorted({ ...PLACES, 'IMG_2042.JPG': '文档' })],
  },
] satisfies Job[];
