import type { CourtEvent } from '../../shared/events/index.ts';
import type { FilePreview } from '../../shared/files.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { hasPages } from '../../shared/pages.ts';
import { LEFT_OUT, type Recording } from '../../shared/replay.ts';
import { type RouteId, requestOf } from '../../shared/routes/index.ts';
import type { Court } from '../court.ts';
import { ToldError } from '../errors.ts';
import { dataUrl } from '../tools/documents/pictures.ts';
import { figuresOf } from '../tools/documents/sources.ts';
import { openFile } from '../tools/routes.ts';
import { pageOf, previewOf } from '../tools/showing.ts';
import { fileDiff } from '../workspace/history/diff.ts';
import { mayHoldKeys } from '../workspace/placeholders.ts';
import { HIDDEN } from '../workspace/secrets.ts';
import type { Sieve } from './sieve.ts';

const MAX_FILES = 30;
const MAX_PAGES = 8;
const SVG = 'image/svg+xml';
const WHOLE_PICTURE = /^data:image\/[\w+]+;base64,[\w+/=]+$/;
const EMBEDDED_BYTES = /data:[\w/+.-]+;base64,[\w+/=]+/g;

/** A file that is gone or damaged is left out, as is a page that cannot be drawn. */
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof ToldError)) throw error;
}

/** What the page asks the API about a memorial's files and pictures, answered beforehand. */
export class Enclosures {
  readonly answers: Recording['answers'] = {};
  readonly pictures = new Set<string>();
  private readonly court: Court;
  private readonly memorial: Memorial;
  private readonly sieve: Sieve;

  constructor(court: Court, memorial: Memorial, sieve: Sieve) {
    this.court = court;
    this.memorial = memorial;
    this.sieve = sieve;
  }

  /** Those that the edict made or changed, the delivered ones first. One that it only moved is no work of its own. */
  async addFiles(): Promise<void> {
    const { files, outcome } = this.memorial;
    const last = new Map(files.map((change) => [change.path, change]));
    // A change of unknown authorship may be the user's private work.
    const own = [...last.values()].flatMap(({ path, unattributed }) => (unattributed ? [] : path));
    const paths = [...new Set([...(outcome?.files ?? []), ...own])].filter(
      (path) => last.get(path)?.after && !last.get(path)?.movedFrom && !mayHoldKeys(path),
    );
    for (const path of paths.slice(0, MAX_FILES)) await this.addFile(path).catch(unlessRefused);
  }

  /** Those that went with a message or a result, and those of the browser's page. */
  async addPictures(events: CourtEvent[]): Promise<void> {
    const { id } = this.memorial;
    const parts = events.flatMap(({ payload }) => ('parts' in payload && payload.parts) || []);
    for (const { hash, mediaType, width } of parts) {
      const bytes = width && (await this.court.kept.read(id, hash));
      if (bytes) this.keep(requestOf('downloadPart', { id, hash }).url, dataUrl(bytes, mediaType));
    }
  }

  private async addFile(path: string): Promise<void> {
    const { court, memorial, sieve } = this;
    const urlOf = (route: RouteId, more = {}): string =>
      requestOf(route, { id: memorial.id, query: { path: sieve.clean(path), ...more } }).url;
    const file = await openFile(court, memorial, path);
    const preview = await previewOf(court, file);
    // The hash is of the file as it is, with whatever has been taken out of it here.
    this.keep(urlOf('previewFile'), { ...asSource(preview), version: '' });
    this.keep(urlOf('diffFile'), await fileDiff(court.home, memorial, path));
    if (preview.kind === 'image') {
      const bytes = preview.mime === SVG ? Buffer.from(sieve.pass(file.bytes.toString())) : file.bytes;
      return this.keep(urlOf('downloadFile'), dataUrl(bytes, preview.mime));
    }
    this.keep(urlOf('getFileFigures'), await figuresOf(court, file, memorial));
    if (!hasPages(path) || !this.isWhollyShown(preview)) return;
    for (let page = 1, count = 1; page <= Math.min(count, MAX_PAGES); page += 1) {
      const drawn = await pageOf(file, page);
      this.keep(urlOf('getFilePage', { page }), drawn);
      count = drawn.count;
    }
  }

  /** Nothing can be taken out of a picture of a page, so there is one only where nothing has to be. */
  private isWhollyShown(preview: FilePreview): boolean {
    if (!('text' in preview) || preview.truncated) return false;
    return !preview.text.includes(HIDDEN) && this.sieve.clean(preview.text) === preview.text;
  }

  private keep(url: string, answer: unknown): void {
    this.answers[url] = JSON.parse(JSON.stringify(answer), (field, value) => {
      if (typeof value !== 'string' || field === 'kind' || field === 'mime') return value;
      // A chart is drawn from rows, which are listed.
      if (field === 'svg') return this.sieve.clean(value);
      if (!WHOLE_PICTURE.test(value)) return this.sieve.pass(value.replace(EMBEDDED_BYTES, LEFT_OUT));
      this.pictures.add(value);
      return value;
    });
  }
}

/** A web page can have a browser connect to a host even where it may load nothing, so it is shown as its source. */
const asSource = (preview: FilePreview): FilePreview =>
  preview.kind === 'html' ? { ...preview, kind: 'text' } : preview;
