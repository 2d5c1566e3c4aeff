import { randomBytes, timingSafeEqual } from 'node:crypto';

const VALID_MS = 10 * 60_000;

/** A code from the page that pairs one chat, once. It is too long to guess. */
export class Pairing {
  private offered?: { code: string; until: number };

  offer(now: number): string {
    this.offered = { code: randomBytes(12).toString('hex'), until: now + VALID_MS };
    return this.offered.code;
  }

  /** `text` is the code, or `/start CODE` as Telegram sends it for a link. */
  redeem(text: string, now: number): boolean {
    if (!this.offered || now > this.offered.until) return false;
    const given = Buffer.from(
      text
        .trim()
        .replace(/^\/start\s+/, '')
        .toLowerCase(),
    );
    const code = Buffer.from(this.offered.code);
    if (given.length !== code.length || !timingSafeEqual(given, code)) return false;
    this.offered = undefined;
    return true;
  }
}
