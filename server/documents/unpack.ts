import { fact } from '../../shared/facts/index.ts';
import { CourtError, messageOf, ToldError } from '../errors.ts';
import { documentKind, extensionOf } from './formats.ts';
import { Gallery } from './markup.ts';
import { Scanner } from './ocr.ts';
import { joinPassages, type Passage, plainPassages, sectionsOf } from './passages.ts';
import { isPictureName } from './pictures.ts';
import { refusalOf, Unreadable } from './unreadable.ts';

/** Of mail within mail. */
const MAX_DEPTH = 3;

/** What the readers of one file and its attachments share. */
interface Desk {
  gallery: Gallery;
  scanner: Scanner;
  depth: number;
}

async function officePassages(bytes: Uint8Array, { gallery }: Desk): Promise<Passage[]> {
  const archive = await (await import('./container.ts')).openContainer(bytes);
  if (!archive) throw new Unreadable('otherFormat');
  if (archive === 'compound') return sectionsOf((await import('./office/doc/text.ts')).docText(bytes));
  if (archive.bytes('content.xml')) {
    const { OpenDocument } = await import('./office/open-document.ts');
    return new OpenDocument(archive, gallery).passages();
  }
  const [path = 'word/document.xml'] = archive.targets('', 'officeDocument');
  const source = { archive, path, gallery };
  if (!archive.bytes(path)) throw new ToldError(fact('partMissing', { name: path }));
  if (path.startsWith('ppt/')) return (await import('./office/slides.ts')).slidePassages(source);
  if (path.startsWith('xl/')) throw new Unreadable('otherFormat');
  return sectionsOf((await import('./office/word.ts')).wordText(source));
}

async function attachmentText(bytes: Uint8Array, name: string, desk: Desk): Promise<string> {
  if (isPictureName(name)) return desk.gallery.add(bytes);
  if (desk.depth === MAX_DEPTH) return '[Left out: it is attached too deep within other mail.]';
  try {
    return joinPassages(await read(bytes, name, { ...desk, depth: desk.depth + 1 }), name).trimEnd();
  } catch (error) {
    return `[Left out: ${messageOf(refusalOf(error, name))}]`;
  }
}

async function mailPassages(bytes: Uint8Array, name: string, desk: Desk): Promise<Passage[]> {
  const [{ readEml, readMsg }, { openContainer }] = await Promise.all([import('./mail.ts'), import('./container.ts')]);
  const isOutlook = (await openContainer(bytes)) === 'compound';
  // Other programs call plain text files `.msg`.
  if (!isOutlook && extensionOf(name) === 'msg') return plainPassages(bytes, name);
  const { text, attachments } = await (isOutlook ? readMsg : readEml)(bytes);
  const passages: Passage[] = [{ text }];
  for (const attachment of attachments) {
    const unreadBefore = desk.scanner.unread;
    const content = await attachmentText(attachment.bytes, attachment.name, desk);
    passages.push({
      place: `attachment ${attachment.name}`,
      text: content,
      unread: desk.scanner.unread > unreadBefore,
    });
  }
  return passages;
}

async function read(bytes: Uint8Array, name: string, desk: Desk): Promise<Passage[]> {
  const kind = documentKind(name);
  if (!kind) return plainPassages(bytes, name);
  if (kind === 'pdf') return (await import('./pdf/pages.ts')).pdfPassages(bytes, desk.scanner);
  if (kind === 'mail') return mailPassages(bytes, name, desk);
  if (kind !== 'workbook') return officePassages(bytes, desk);
  const [{ readWorkbook }, { sheetPassage }] = await Promise.all([
    import('./sheets/workbook.ts'),
    import('./sheets/text.ts'),
  ]);
  return (await readWorkbook(bytes, desk.gallery)).map(sheetPassage);
}

const deskWith = (ocrMs: number): Desk => ({ gallery: new Gallery(), scanner: new Scanner(ocrMs), depth: 0 });

export function unpack(bytes: Uint8Array, name: string, ocrMs: number): Promise<Passage[]> {
  return read(bytes, name, deskWith(ocrMs)).catch((error) => {
    throw refusalOf(error, name);
  });
}

export async function pictureIn(bytes: Uint8Array, name: string, number: number): Promise<Uint8Array> {
  try {
    const desk = deskWith(0);
    await read(bytes, name, desk);
    const { pictures } = desk.gallery;
    const picture = pictures[number - 1];
    if (picture) return picture;
    throw new CourtError('bad_input', fact('pastLastPicture', { path: name, n: pictures.length }));
  } catch (error) {
    throw refusalOf(error, name);
  }
}
