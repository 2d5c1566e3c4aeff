import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { init } from '@embedpdf/pdfium';
import { fact } from '../../../shared/facts/index.ts';
import { ToldError } from '../../errors.ts';
import { aside, by } from '../markup.ts';
import { Unreadable } from '../unreadable.ts';
import type { Piece } from './layout.ts';
import { wordOf } from './words.ts';

const wasmBinary = await readFile(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
const api = await init({ wasmBinary });
api.PDFiumExt_Init();
const memory = api.pdfium as typeof api.pdfium & { HEAPU8: Uint8Array; HEAPF32: Float32Array };
const { malloc, free } = memory.wasmExports;
/** For calls that are made for each letter or object. The wrappers in `api` cost more than these calls do. */
const direct = memory.wasmExports as unknown as Record<
  'FPDFText_GetUnicode' | 'FPDFText_GetLooseCharBox' | 'FPDFPage_GetObject' | 'FPDFPageObj_GetType',
  (...values: number[]) => number
>;
/** Where PDFium puts a rectangle. */
const box = malloc(16);

// From PDFium's public headers.
const ERROR = { password: 4, security: 5 };
const OBJECT = { text: 1, path: 2, image: 3, form: 5 };
const ANNOTATION = { link: 2, popup: 16, widget: 20, hiddenFlag: 2 };
const MARKS = new Map([
  [9, 'highlighted'],
  [10, 'underlined'],
  [12, 'struck out'],
  [13, 'stamp'],
  [15, 'drawn by hand'],
  [17, 'attached file, left out'],
]);
const FIELD = { button: 1, checkBox: 2, radio: 3, signature: 7 };
const RULE_POINTS = 3;

export interface PdfPage {
  words: Piece[];
  /** The values of its form fields, each where it stands. */
  fields: Piece[];
  comments: string[];
  /** The share of the page that pictures cover. */
  pictured: number;
  isEmpty: boolean;
  /** Its fonts do not say which letters they draw. */
  isGarbled: boolean;
}

const boxValues = (): number[] => Array.from(memory.HEAPF32.subarray(box / 4, box / 4 + 4));
const indexes = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** PDFium's getters of strings say how many bytes they need when they are given none. */
function stringFrom(get: (buffer: number, bytes: number) => number): string {
  const bytes = get(0, 0);
  if (bytes <= 2) return '';
  const buffer = malloc(bytes);
  get(buffer, bytes);
  const text = memory.UTF16ToString(buffer);
  free(buffer);
  return text;
}

/** The rectangle last asked for, as it lies once the page is turned for its text to run from left to right. */
function placed(text: string, quarterTurns: number): Piece {
  const side = (index: number): number => memory.HEAPF32[box / 4 + index] as number;
  let piece = {
    text,
    left: side(0),
    top: -Math.max(side(1), side(3)),
    right: side(2),
    bottom: -Math.min(side(1), side(3)),
  };
  for (let turn = 0; turn < quarterTurns; turn += 1)
    piece = { text, left: piece.top, top: -piece.right, right: piece.bottom, bottom: -piece.left };
  return piece;
}

function wordsOf(letters: number, count: number, turns: number, rules: Piece[]): Piece[] {
  const words: Piece[] = [];
  const add = (from: number, codes: number[]): void => {
    const letterAt = (offset: number): Piece => {
      direct.FPDFText_GetLooseCharBox(letters, from + offset, box);
      return placed('', turns);
    };
    words.push(wordOf(codes, letterAt, rules));
  };
  let codes: number[] = [];
  for (let index = 0; index <= count; index += 1) {
    const code = index < count ? direct.FPDFText_GetUnicode(letters, index) : 0;
    // PDFium gives 2 for a hyphen at the end of a line, and no line break after it.
    const isHyphen = code === 2;
    if (code > 32 || isHyphen) codes.push(isHyphen ? 0xad : Math.min(code, 0x10ffff));
    if ((code > 32 && codes.length < 1000) || codes.length === 0) continue;
    add(index - codes.length + (code > 32 || isHyphen ? 1 : 0), codes);
    codes = [];
  }
  return words;
}

function holdsImage(object: number): boolean {
  const type = direct.FPDFPageObj_GetType(object);
  if (type !== OBJECT.form) return type === OBJECT.image;
  return indexes(api.FPDFFormObj_CountObjects(object)).some((at) => holdsImage(api.FPDFFormObj_GetObject(object, at)));
}

/** The share of the page that pictures cover, and the thin lines, which may strike text out. */
function drawingsOf(page: number, turns: number): { pictured: number; rules: Piece[] } {
  let area = 0;
  const rules: Piece[] = [];
  for (let at = api.FPDFPage_CountObjects(page) - 1; at >= 0; at -= 1) {
    const object = direct.FPDFPage_GetObject(page, at);
    const type = direct.FPDFPageObj_GetType(object);
    if (type === OBJECT.text) continue;
    const isPath = type === OBJECT.path;
    // Asked for in this order, the bounds lie in memory as a rectangle does.
    if (!(isPath || holdsImage(object)) || !api.FPDFPageObj_GetBounds(object, box, box + 12, box + 8, box + 4))
      continue;
    const bounds = placed('', turns);
    if (!isPath) area += (bounds.right - bounds.left) * (bounds.bottom - bounds.top);
    else if (bounds.bottom - bounds.top <= RULE_POINTS) rules.push(bounds);
  }
  return { pictured: area / (api.FPDF_GetPageWidthF(page) * api.FPDF_GetPageHeightF(page)), rules };
}

function fieldText(form: number, widget: number): string {
  const type = api.FPDFAnnot_GetFormFieldType(form, widget);
  if (type === FIELD.button) return '';
  const name = stringFrom((...into) => api.FPDFAnnot_GetFormFieldName(form, widget, ...into));
  if (type === FIELD.checkBox || type === FIELD.radio)
    return aside(name, api.FPDFAnnot_IsChecked(form, widget) ? '☒' : '☐');
  if (type === FIELD.signature)
    return aside(name, api.FPDFAnnot_HasKey(widget, 'V') ? 'signed, not verified' : 'signature field');
  return aside(
    name,
    stringFrom((...into) => api.FPDFAnnot_GetFormFieldValue(form, widget, ...into)) || 'not filled in',
  );
}

function commentText(annotation: number, type: number, letters: number): string {
  const [author, contents] = ['T', 'Contents'].map((key) =>
    stringFrom((...into) => api.FPDFAnnot_GetStringValue(annotation, key, ...into)),
  );
  const [left = 0, top = 0, right = 0, bottom = 0] = boxValues();
  const under = (buffer: number, bytes: number): number =>
    2 * api.FPDFText_GetBoundedText(letters, left, top, right, bottom, buffer, bytes / 2) + 2;
  const mark = MARKS.get(type);
  const about = mark ? stringFrom(under).trim() : '';
  const label = by(mark ?? 'comment', author) + (about && ` "${about}"`);
  return aside(label, contents ?? '') || (mark ? `[${label}]` : '');
}

function readPage(page: number, form: number): PdfPage {
  const letters = api.FPDFText_LoadPage(page);
  const count = api.FPDFText_CountChars(letters);
  // The spaces and line breaks that PDFium adds have no angle and no font.
  const drawnFrom = (at: number): number =>
    at > 0 && api.FPDFText_IsGenerated(letters, at) === 1 ? drawnFrom(at - 1) : at;
  const samples = count > 0 ? indexes(9).map((at) => drawnFrom(Math.floor((count * at) / 9))) : [];
  const turns =
    samples.map((at) => Math.round(api.FPDFText_GetCharAngle(letters, at) / (Math.PI / 2)) % 4).sort()[4] ?? 0;
  const [fields, comments]: [Piece[], string[]] = [[], []];
  for (const index of indexes(api.FPDFPage_GetAnnotCount(page))) {
    const annotation = api.FPDFPage_GetAnnot(page, index);
    const type = api.FPDFAnnot_GetSubtype(annotation);
    const isShown =
      !(api.FPDFAnnot_GetFlags(annotation) & ANNOTATION.hiddenFlag) && api.FPDFAnnot_GetRect(annotation, box);
    if (isShown && type === ANNOTATION.widget) fields.push(placed(fieldText(form, annotation), turns));
    else if (isShown && type !== ANNOTATION.link && type !== ANNOTATION.popup)
      comments.push(commentText(annotation, type, letters));
    api.FPDFPage_CloseAnnot(annotation);
  }
  const { pictured, rules } = drawingsOf(page, turns);
  const read = {
    words: wordsOf(letters, count, turns, rules),
    fields: fields.filter(({ text }) => text),
    comments: comments.filter(Boolean),
    pictured,
    isEmpty: api.FPDFPage_CountObjects(page) === 0,
    isGarbled: samples.filter((at) => api.FPDFText_HasUnicodeMapError(letters, at) === 1).length > 4,
  };
  api.FPDFText_ClosePage(letters);
  return read;
}

/** What is on each page, and the names of the files that the PDF carries. */
export function readPdf(bytes: Uint8Array): { pages: PdfPage[]; attached: string[] } {
  const file = malloc(bytes.length);
  memory.HEAPU8.set(bytes, file);
  const document = api.FPDF_LoadMemDocument(file, bytes.length, '');
  if (!document) {
    free(file);
    const isLocked = Object.values(ERROR).includes(api.FPDF_GetLastError());
    throw isLocked ? new Unreadable('locked') : new ToldError(fact('pagesMissing'));
  }
  const formInfo = api.PDFiumExt_OpenFormFillInfo();
  const form = api.PDFiumExt_InitFormFillEnvironment(document, formInfo);
  try {
    const pages = indexes(api.FPDF_GetPageCount(document)).map((index) => {
      const page = api.FPDF_LoadPage(document, index);
      if (!page) throw new ToldError(fact('partUnopened', { what: 'page', name: index + 1 }));
      const read = readPage(page, form);
      api.FPDF_ClosePage(page);
      return read;
    });
    const attached = indexes(api.FPDFDoc_GetAttachmentCount(document)).map((index) =>
      stringFrom((...into) => api.FPDFAttachment_GetName(api.FPDFDoc_GetAttachment(document, index), ...into)),
    );
    return { pages, attached };
  } finally {
    api.PDFiumExt_ExitFormFillEnvironment(form);
    api.PDFiumExt_CloseFormFillInfo(formInfo);
    api.FPDF_CloseDocument(document);
    free(file);
  }
}
