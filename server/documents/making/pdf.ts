import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { packagePath } from '../../package.ts';
import { FONT_FILES } from '../fonts.ts';
import { chartSvg } from './chart-svg.ts';
import { writable } from './markup.ts';
import { type Block, fitted, INK, isWide, type Outline, sharesOf } from './model.ts';

const FOLDER = packagePath('assets/documents');
const TEXT_AREA = { width: 460, height: 560 };

const fontBlobs = [...FONT_FILES.latin, ...FONT_FILES.chinese].map((file) => readFileSync(file));
const compiler = NodeCompiler.create({ workspace: FOLDER, fontArgs: [{ fontBlobs }] });

function laidOut(block: Block, at: number): unknown {
  if (block.kind === 'table') return { ...block, shares: sharesOf(block) };
  if (block.kind === 'chart') return { ...block, svg: chartSvg(block).source };
  if (block.kind !== 'picture') return block;
  const file = `${at}.${block.type}`;
  compiler.mapShadow(join(FOLDER, file), Buffer.from(block.bytes));
  return { kind: 'picture', file, description: block.description, ...fitted(block, TEXT_AREA) };
}

/** The template gets the document as data, so none of its text is ever read as Typst. */
export function writePdf(outline: Outline, { isOnePage = false } = {}): Uint8Array {
  try {
    const data = { ...outline, isOnePage, isWide: isWide(outline), ink: INK, blocks: outline.blocks.map(laidOut) };
    const inputs = {
      outline: JSON.stringify(data, (_, value) => (typeof value === 'string' ? writable(value) : value)),
    };
    const compiled = compiler.compile({ mainFilePath: join(FOLDER, 'report.typ'), inputs });
    const { result } = compiled;
    if (!result)
      throw new Error(`The PDF could not be laid out: ${compiled.takeDiagnostics()?.shortDiagnostics[0]?.message}`);
    return compiler.pdf(result);
  } finally {
    compiler.resetShadow();
    compiler.evictCache(0);
  }
}
