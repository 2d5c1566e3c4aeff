import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { LaunchOptions } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export function chromiumOnPath(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function chromiumOptions(): LaunchOptions {
  return { executablePath: chromiumOnPath(), args: ['--disable-quic'] };
}

/** A time zone in which it is `hour` o'clock now. The palace is lit by the browser's clock. */
export function zoneAt(hour: number): string {
  const behind = ((new Date().getUTCHours() - hour + 36) % 24) - 12;
  return `Etc/GMT${behind < 0 ? '' : '+'}${behind}`;
}
