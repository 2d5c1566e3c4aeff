import { expect, test } from 'vitest';
import { documentText } from '../../server/documents/text.ts';
import { ask, compound, docx, paragraph, pdf, xlsx, zip } from './support.ts';

/** Changes what the archive's directory says of its first part, at that field's offset. */
function claiming(archive: Uint8Array, offset: number, value: number) {
  const bytes = Buffer.from(archive);
  bytes.writeUInt32LE(value, bytes.indexOf('PK\x01\x02', 0, 'latin1') + offset);
  return bytes;
}
const [CHECKSUM, SIZE] = [16, 24];
const letter = docx(paragraph('Hello'));
const locked = compound({ '/EncryptedPackage': Buffer.alloc(64), '/EncryptionInfo': Buffer.alloc(64) });
const key = `<${'ab'.repeat(32)}>`;

test.each([
  ['large.docx', claiming(letter, SIZE, 501 * 2 ** 20), 'expands to more than 500 MB'],
  ['large.xlsx', claiming(xlsx({ S: [[1]] }), SIZE, 501 * 2 ** 20), 'expands to more than 500 MB'],
  ['many.pptx', zip(Object.fromEntries(Array.from({ length: 20_001 }, (_, at) => [at, '']))), 'parts'],
  [
    'understated.docx',
    claiming(zip({ 'word/document.xml': ' '.repeat(2 ** 20) }), SIZE, 100),
    'damaged (too many bytes',
  ],
  ['locked.docx', locked, 'locked with a password'],
  ['locked.xlsx', locked, 'locked with a password'],
  ['locked.doc', compound({ '/WordDocument': Buffer.alloc(64, 1) }), 'locked with a password'],
  [
    'locked.odt',
    zip({ 'META-INF/manifest.xml': '<manifest><file-entry><encryption-data/></file-entry></manifest>' }),
    'locked with a password',
  ],
  [
    'locked.pdf',
    pdf([''], `/ID[${key}${key}]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>`),
    'locked with a password',
  ],
  ['cut.docx', letter.subarray(0, 200), 'damaged'],
  ['changed.docx', claiming(letter, CHECKSUM, 1), 'damaged (the checksum'],
  ['unfinished.docx', zip({ 'word/document.xml': '<w:document><w:body>' }), 'damaged (one of its parts is cut short'],
  ['empty.xlsx', Buffer.alloc(0), 'it is empty'],
  ['cut.pdf', Buffer.from('%PDF-1.4'), 'damaged'],
  ['text.xlsx', Buffer.from('a,b'), 'in another format than its name says'],
  ['old.ppt', Buffer.from('x'), 'Save it as PPTX'],
])('%s is refused with the cause', async (name, bytes, cause) => {
  await expect(documentText(bytes, name)).rejects.toMatchObject({
    message: expect.stringContaining(cause),
    sentence: { params: { path: name } },
  });
});

test('a query of a locked workbook says so', () =>
  expect(ask(locked, 'SELECT * FROM a.xlsx')).rejects.toThrow('locked'));
