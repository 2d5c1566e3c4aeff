import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { DiskPath } from '../names.ts';

const CIPHER = 'aes-256-gcm';
export const KEY_BYTES = 32;
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
/** A file is encrypted in pieces of this size, so that a pack of any size can be, and its first piece proves the key. */
const PIECE_BYTES = 2 ** 20;

/** `keys` are one or more, end to end. The first encrypts. */
export function encrypt(bytes: Buffer, keys: Buffer): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keys.subarray(0, KEY_BYTES), nonce);
  return Buffer.concat([nonce, cipher.update(bytes), cipher.final(), cipher.getAuthTag()]);
}

/** Throws if none of the keys fits, and for bytes that are damaged. */
export function decrypt(sealed: Buffer, keys: Buffer): Buffer {
  try {
    const decipher = createDecipheriv(CIPHER, keys.subarray(0, KEY_BYTES), sealed.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
  } catch (error) {
    if (keys.length < 2 * KEY_BYTES) throw error;
    return decrypt(sealed, keys.subarray(KEY_BYTES));
  }
}

/** An empty file has one piece too. */
export function* piecesOf(place: DiskPath, length = PIECE_BYTES): Generator<Buffer> {
  const file = openSync(place, 'r');
  try {
    const { size } = fstatSync(file);
    for (let at = 0; at === 0 || at < size; at += length) {
      const piece = Buffer.allocUnsafe(Math.min(length, size - at));
      if (readSync(file, piece, 0, piece.length, at) < piece.length) throw new Error('It shrank while it was read.');
      yield piece;
    }
  } finally {
    closeSync(file);
  }
}

export function* piecesIn(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at === 0 || at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

export function* encryptPieces(pieces: Iterable<Buffer>, keys: Buffer): Generator<Buffer> {
  for (const piece of pieces) yield encrypt(piece, keys);
}

export function* decryptPieces(place: DiskPath, keys: Buffer): Generator<Buffer> {
  for (const piece of piecesOf(place, NONCE_BYTES + PIECE_BYTES + TAG_BYTES)) yield decrypt(piece, keys);
}
