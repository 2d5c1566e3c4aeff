import { cycle } from './chance.ts';
import { Pixels } from './pixels.ts';

/** What is drawn on a sheet, by the kind of file. */
const FACES = {
  text: 'bbbbbb.... bbbbbb.... .......... ssssssssss .......... ssssssssss .......... sssss..RRR .......RRR ssss...RRR',
  table: 'jjjjjjj... jjjjjjj... JJJJJJJJJJ JllJ..J..J JJJJJJJJJJ JllJ..J..J JJJJJJJJJJ JllJ..J..J JJJJJJJJJJ',
  slides:
    'oooooo.... .......... ........JJ ........JJ ....RR..JJ ....RR..JJ BB..RR..JJ BB..RR..JJ BB..RR..JJ aaaaaaaaaa',
  picture: '.......... .......... cccccccccc cccccccGGc cccJcccGGc ccJJJccccc cJJJJJcjcc JJJJJJjjjc JJJJJjjjjj',
  code: '.......... .......... aaaaaaaaaa aaalaacaaa aalaaaacaa alaaaaaaca aalaaaacaa aaalaacaaa aaaaaaaaaa',
};

export type PaperKind = keyof typeof FACES;
export const PAPER_KINDS = Object.keys(FACES) as PaperKind[];

const ENDINGS: [PaperKind, RegExp][] = [
  ['table', /\.(csv|tsv|xlsx?|xlsm|ods|parquet)$/i],
  ['slides', /\.(pptx?|odp)$/i],
  ['picture', /\.(png|jpe?g|gif|webp|svg)$/i],
  ['code', /\.([cm]?[jt]sx?|py|rs|go|java|c|cpp|h|rb|sh|sql|css|html?|json|ya?ml)$/i],
];

export const paperKindOf = (path: string): PaperKind => ENDINGS.find(([, ending]) => ending.test(path))?.[0] ?? 'text';

/** 14 by 15, with a corner turned down. */
function sheet(): Pixels {
  const paper = new Pixels(14, 15).rect(0, 0, 10, 15, 'I').rect(0, 4, 14, 11, 'I');
  return paper.rect(13, 4, 1, 11, 'p').rect(0, 14, 14, 1, 'p').grid(10, 0, 'S... pS.. ppS. SSSS');
}

const GLINTS = [
  '..... ..... ..y..',
  '..... ..y.. .yIy. ..y..',
  '..y.. ..I.. yIIIy ..I.. ..y..',
  '..... ..y.. .yIy. ..y..',
  '.',
  '.',
];

/** A delivered file, on a golden stand. */
export function offering(kind: PaperKind, frame: number): Pixels {
  const stand = new Pixels(18, 20).stamp(sheet().grid(2, 2, FACES[kind]), 2, 0);
  stand.grid(
    0,
    14,
    'y................G yyyyyyyyyyyyyyyyGg .GGGGGGGGGGGGGGgg. ..gdgggggggggdgd.. ..Gg..........Gg.. .yGg..........Ggg.',
  );
  return new Pixels(22, 25)
    .lightOval(1, 19, 21, 6, -6)
    .stamp(stand.outlined('k'), 1, 2)
    .grid(0, 0, cycle(GLINTS, frame));
}

/** Lines added and struck out, on a tray, with room left for the seal. */
export function draft(): Pixels {
  const top = sheet().grid(
    2,
    2,
    'JJ.JJJ.... .......... JJ.JJJJJJJ .......... RR.RRRRR.. .......... ss.sss.... .......... JJ.JJ.....',
  );
  const tray = new Pixels(22, 18).rect(2, 3, 14, 12, 'S').rect(3, 2, 14, 13, 'p').stamp(top.outlined('s', 0), 4, 0);
  return tray.grid(0, 14, `G${'.'.repeat(20)}g G${'o'.repeat(20)}g .${'R'.repeat(20)}. ..${'r'.repeat(18)}..`);
}
