// Renders the art without a browser: `npx tsx scripts/art.ts [FOLDER]` writes contact sheets there, and the favicon.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { drawFigure } from '../client/art/figure/draw.ts';
import { generatedLook, OFFICIAL_LOOKS } from '../client/art/figure/looks.ts';
import { drawPose, POSES, type PoseName } from '../client/art/figure/poses.ts';
import { paintGround } from '../client/art/ground.ts';
import { VERMILION } from '../client/art/palette.ts';
import { offering, PAPER_KINDS } from '../client/art/papers.ts';
import { Pixels, range } from '../client/art/pixels.ts';
import { PLACEMENTS } from '../client/art/plan.ts';
import { PROPS, type PropName, stillOf } from '../client/art/props/index.ts';
import { serverPagoda, webScreen } from '../client/art/props/instruments.ts';
import { MARKS, SIGNS } from '../client/art/signs.ts';

async function save(picture: Pixels, zoom: number, path: string): Promise<void> {
  const { width, height } = picture;
  await sharp(picture.toRgba(), { raw: { width, height, channels: 4 } })
    .resize(width * zoom, height * zoom, { kernel: 'nearest' })
    .toFile(path);
  console.log(path);
}

function sheet(pictures: Pixels[], columns: number): Pixels {
  const width = Math.max(...pictures.map((picture) => picture.width));
  const height = Math.max(...pictures.map((picture) => picture.height));
  const page = new Pixels(columns * width, Math.ceil(pictures.length / columns) * height);
  page.rect(0, 0, page.width, page.height, 'S', 4);
  pictures.forEach((picture, index) => {
    page.stamp(picture, (index % columns) * width, Math.floor(index / columns) * height);
  });
  return page;
}

function palace(): Pixels {
  const picture = paintGround();
  for (const { name, x, y, flipped } of PLACEMENTS.toSorted((a, b) => a.y - b.y)) {
    const still = stillOf(name);
    picture.stamp(flipped ? still.flipped() : still, x - (still.width >> 1), y - still.height);
  }
  return picture;
}

const folder = process.argv[2] ?? 'dist/art';
const guests = range(0, 6).map((seed) => generatedLook(String(seed), seed < 3 ? 'clerk' : 'appointee'));
const looks = [...Object.values(OFFICIAL_LOOKS), ...guests];
const figures = (Object.keys(POSES) as PoseName[]).flatMap((pose) => looks.map((look) => drawPose(look, pose, 1)));
const props = (Object.keys(PROPS) as PropName[]).map(stillOf).filter(({ width }) => width < 70);
const signs = [...Object.values(SIGNS), ...Object.values(MARKS)].map((draw) => draw(1));
const work = [webScreen(1), serverPagoda(1), ...PAPER_KINDS.map((kind) => offering(kind, 2))];
const favicon = new Pixels(24, 24).bevel(0, 0, 24, 24, VERMILION).stamp(drawFigure(OFFICIAL_LOOKS.emperor, {}), -6, -5);

mkdirSync(folder, { recursive: true });
await save(sheet(figures, looks.length), 3, join(folder, 'figures.png'));
await save(sheet(props, 9), 3, join(folder, 'props.png'));
await save(sheet([...signs, ...work], 10), 5, join(folder, 'signs.png'));
await save(palace(), 3, join(folder, 'palace.png'));
await save(favicon, 4, 'client/public/favicon.png');
