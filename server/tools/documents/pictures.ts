import { posix } from 'node:path';
import { Lexer, walkTokens } from 'marked';
import { figureAt } from '../../documents/making/figures.ts';
import { type FittedPicture, fitPicture } from '../../documents/pictures.ts';
import { contentOf } from '../../workspace/disk.ts';
import { type Bounds, locate } from '../../workspace/paths.ts';
import { holdsCredentials } from '../../workspace/sensitive.ts';

export const MAX_PICTURES = 40;

export function addressesIn(markdown: string): string[] {
  const addresses = new Set<string>();
  walkTokens(Lexer.lex(markdown), (token) => {
    if (token.type === 'image' && figureAt(token.href) === undefined) addresses.add(token.href);
  });
  return [...addresses];
}

/** A picture that the document at `path` names, from its own folder or else from the workspace's. Nothing is fetched. */
export async function pictureAt(bounds: Bounds, path: string, address: string): Promise<FittedPicture> {
  const name = new URLSearchParams(`name=${address.replace(/[&+]/g, encodeURIComponent)}`).get('name') ?? '';
  for (const candidate of /^[a-z]{2,}:/i.test(name) ? [] : [posix.join(posix.dirname(path), name), name]) {
    const file = locate(bounds, candidate);
    const content = holdsCredentials(file.path) ? undefined : await contentOf(file);
    if (content) return fitPicture(content.bytes, file.path);
  }
  throw new Error(
    `The picture ${address.slice(0, 200)} is not a file in the workspace. For a chart, write a bar, line or pie block.`,
  );
}

export const dataUrl = (bytes: Uint8Array, mediaType: string): string =>
  `data:${mediaType};base64,${Buffer.from(bytes).toString('base64')}`;

/** By address. One that cannot be shown is left out. */
export async function pictureUrls(bounds: Bounds, path: string, addresses: string[]): Promise<Map<string, string>> {
  const urls = new Map<string, string>();
  for (const address of addresses.slice(0, MAX_PICTURES)) {
    const picture = await pictureAt(bounds, path, address).catch(() => undefined);
    if (picture) urls.set(address, dataUrl(picture.bytes, picture.part.mediaType));
  }
  return urls;
}

/** A web page with its own pictures within it, since the frame that shows it can load nothing. */
export async function withPictures(bounds: Bounds, path: string, html: string): Promise<string> {
  const source = /(<img\b[^<>]{0,500}?\ssrc=)(["'])([^"':<>]{1,500})\2/gi;
  const urls = await pictureUrls(bounds, path, [...new Set([...html.matchAll(source)].map((match) => match[3] ?? ''))]);
  return html.replace(source, (whole, start, _, address) =>
    urls.has(address) ? `${start}"${urls.get(address)}"` : whole,
  );
}
