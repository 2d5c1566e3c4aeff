import { createRequire } from 'node:module';
import { fact } from '../../shared/facts/index.ts';
import { ToldError } from '../errors.ts';
import { htmlText } from './html.ts';

export interface Mail {
  /** The headers and the body. */
  text: string;
  attachments: { name: string; bytes: Uint8Array }[];
}

function letterText(headers: Record<string, string | undefined>, body: string): string {
  const lines = Object.entries(headers).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  return `${lines.join('\n')}\n\n${body.replaceAll('\r\n', '\n').trim()}`;
}

const person = (name = '', address = ''): string =>
  name && address && name !== address ? `${name} (${address})` : name || address;

/** Of a body in two forms, the HTML is what its reader sees. */
export async function readEml(bytes: Uint8Array): Promise<Mail> {
  const { default: PostalMime } = await import('postal-mime');
  const mail = await PostalMime.parse(bytes);
  if (!mail.from && !mail.subject && !mail.to) throw new ToldError(fact('notAMail'));
  const people = (list: typeof mail.to): string | undefined =>
    list
      ?.flatMap((one) => one.group ?? one)
      .map(({ name, address }) => person(name, address))
      .join(', ');
  const headers = {
    From: people(mail.from && [mail.from]),
    To: people(mail.to),
    Cc: people(mail.cc),
    Bcc: people(mail.bcc),
    // As written, since the sender's time zone may decide the day.
    Date: mail.headers.find(({ key }) => key === 'date')?.value,
    Subject: mail.subject,
  };
  return {
    text: letterText(headers, mail.html ? htmlText(mail.html) : (mail.text ?? '')),
    attachments: mail.attachments.map(({ filename, mimeType, content }) => ({
      name: filename ?? `unnamed.${mimeType === 'message/rfc822' ? 'eml' : mimeType.split('/')[1]}`,
      bytes: Buffer.from(content as ArrayBuffer),
    })),
  };
}

export async function readMsg(bytes: Uint8Array): Promise<Mail> {
  // Loaders disagree on what the default export of this CommonJS module is.
  const exported: typeof import('@kenjiuno/msgreader') = createRequire(import.meta.url)('@kenjiuno/msgreader');
  const open = (ansiEncoding?: string) => {
    const reader = new exported.default(new Uint8Array(bytes).buffer);
    reader.parserConfig = { ansiEncoding };
    return { reader, mail: reader.getFileData() };
  };
  // The code page of its older strings is one of its own properties.
  const first = open();
  const { reader, mail } = first.mail.messageCodepage
    ? open(`cp${first.mail.messageCodepage}`.replace('cp65001', 'utf8'))
    : first;
  if (mail.error) throw new Error(mail.error);
  const people = (type: string): string | undefined =>
    mail.recipients
      ?.filter(({ recipType = 'to' }) => recipType === type)
      .map(({ name, smtpAddress, email }) => person(name, smtpAddress ?? email))
      .join(', ');
  const headers = {
    From: person(mail.senderName, mail.senderSmtpAddress ?? mail.senderEmail),
    To: people('to'),
    Cc: people('cc'),
    Bcc: people('bcc'),
    Date: mail.clientSubmitTime ?? mail.messageDeliveryTime,
    Subject: mail.subject,
  };
  const html = mail.bodyHtml ?? (mail.html && new TextDecoder().decode(mail.html));
  const unread = mail.compressedRtf ? '[The body is left out: it is stored only as RTF. Save the mail as EML.]' : '';
  return {
    text: letterText(headers, mail.body ?? (html ? htmlText(html) : unread)),
    attachments: (mail.attachments ?? [])
      .map((one) => reader.getAttachment(one))
      .map(({ fileName, content }) => ({ name: fileName, bytes: content })),
  };
}
