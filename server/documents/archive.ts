import { posix } from 'node:path';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { fact } from '../../shared/facts/index.ts';
import { ToldError } from '../errors.ts';
import { MAX_ARCHIVE, relationsOf } from './formats.ts';
import { Unreadable } from './unreadable.ts';
import { all, parseXml, type XmlElement } from './xml.ts';

export interface Relation {
  /** The last word of its type, such as `header`. */
  type: string;
  /** A part's path, or an address outside the file. */
  target: string;
}

/** The parts of an Office or OpenDocument file. Their names are not case-sensitive. */
export class Archive {
  /** As the file spells them, in its order. */
  readonly names: string[] = [];
  private readonly parts = new Map<string, Buffer>();
  private readonly related = new Map<string, Map<string, Relation>>();

  /** Refuses by the stated sizes before anything is expanded. yauzl stops at a part that outgrows its own. */
  static async open(bytes: Uint8Array): Promise<Archive> {
    const zip = await yauzl.fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    if (zip.entryCount > MAX_ARCHIVE.parts) throw new Unreadable('expands');
    const entries: yauzl.Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    if (entries.some((entry) => entry.isEncrypted())) throw new Unreadable('locked');
    const size = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
    if (size > MAX_ARCHIVE.mb * 2 ** 20) throw new Unreadable('expands');
    const archive = new Archive();
    for (const entry of entries) {
      const part = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
      if (crc32(part) !== entry.crc32) throw new ToldError(fact('checksumWrong', { name: entry.fileName }));
      archive.names.push(entry.fileName);
      archive.parts.set(entry.fileName.toLowerCase(), part);
    }
    if (all(archive.xml('META-INF/manifest.xml'), 'encryption-data').length > 0) throw new Unreadable('locked');
    return archive;
  }

  bytes(path: string | undefined): Buffer | undefined {
    return this.parts.get(path?.toLowerCase() ?? '');
  }

  xml(path: string | undefined): XmlElement | undefined {
    const bytes = this.bytes(path);
    return bytes && parseXml(new TextDecoder().decode(bytes));
  }

  /** By id. Those of the file as a whole belong to the path ''. */
  relations(path: string): Map<string, Relation> {
    const known = this.related.get(path);
    if (known) return known;
    const dir = posix.dirname(path);
    const relations = new Map<string, Relation>();
    for (const { attributes } of all(this.xml(relationsOf(path)), 'Relationship')) {
      const { Id = '', Type = '', Target = '', TargetMode } = attributes;
      const inside = posix.join(Target.startsWith('/') ? '/' : `/${dir}`, Target).slice(1);
      relations.set(Id, { type: posix.basename(Type), target: TargetMode === 'External' ? Target : inside });
    }
    this.related.set(path, relations);
    return relations;
  }

  targets(path: string, type: string): string[] {
    return [...this.relations(path).values()].flatMap((relation) => (relation.type === type ? relation.target : []));
  }
}
