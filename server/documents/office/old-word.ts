import WordExtractor from 'word-extractor';
import { aside, blocksText } from '../markup.ts';

const LEFT_OUT =
  '[Left out of a DOC file: automatic numbering, strike-through, raised and lowered type, tracked deletions, equations and pictures. Saved as DOCX, it is read whole.]';

/** The published types lack `filterUnicode`, which by default replaces dashes and quotation marks. */
type Parts = Record<keyof WordExtractor.Document, (options: object) => string>;

export async function oldWordText(bytes: Uint8Array): Promise<string> {
  const document = (await new WordExtractor().extract(Buffer.from(bytes))) as Parts;
  const asWritten = { filterUnicode: false };
  return blocksText([
    LEFT_OUT,
    aside('Header', document.getHeaders({ ...asWritten, includeFooters: false })),
    document.getBody(asWritten).trim(),
    aside('Text boxes', document.getTextboxes(asWritten)),
    aside('Footnotes', document.getFootnotes(asWritten)),
    aside('Endnotes', document.getEndnotes(asWritten)),
    aside('Comments', document.getAnnotations(asWritten)),
    aside('Footer', document.getFooters(asWritten)),
  ]);
}
