import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { RECORDING_ELEMENT, type Recording } from '../../shared/replay.ts';
import { packagePath } from '../package.ts';

/** Unpacks the blocks of data where they stand, and then runs the player. */
const LOADER = `(async () => {
  const blocks = [...document.querySelectorAll('script[type="application/gzip"]')];
  for (const block of blocks) {
    const bytes = Uint8Array.from(atob(block.text), (letter) => letter.charCodeAt(0));
    block.text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
  }
  document.body.append(Object.assign(document.createElement('script'), { text: blocks[0].text }));
})();`;

const built = (name: string): Promise<string> => readFile(packagePath(`dist/player/${name}`), 'utf8');

/** In base64, nothing that anyone wrote can end the element that holds it. */
async function block(id: string, text: string): Promise<string> {
  const packed = await promisify(gzip)(text);
  return `<script type="application/gzip" id="${id}">${packed.toString('base64')}</script>`;
}

/** All of a replay's file that comes before its recording. */
async function makePlayer(): Promise<string> {
  const [script, style, licences] = await Promise.all([built('player.js'), built('player.css'), built('licences.md')]);
  const icon = await readFile(packagePath('dist/client/favicon.png'), 'base64');
  const scripts = [LOADER, script].map((code) => `'sha256-${hash('sha256', code, 'base64')}'`).join(' ');
  const policy = `default-src 'none'; script-src ${scripts}; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:image/png;base64,${icon}">
<title>Vermilion</title>
<style>${style}</style>
</head>
<body>
<div id="root"><p class="unplayed">This is a replay from Vermilion. Save the file and open it in a browser.<br>这是朱批的回放。请保存文件后用浏览器打开。</p></div>
<script type="text/plain" id="licences">${await readFile(packagePath('LICENSE'), 'utf8')}\n${licences}</script>
${await block('player', script)}
`;
}

let player: string | undefined;

export async function replayFile(recording: Recording, without: ReadonlySet<string> = new Set()): Promise<string> {
  player ??= await makePlayer();
  const json = JSON.stringify(recording, (_, value) => (without.has(value) ? '' : value));
  return `${player}${await block(RECORDING_ELEMENT, json)}\n<script>${LOADER}</script>\n</body>\n</html>\n`;
}
