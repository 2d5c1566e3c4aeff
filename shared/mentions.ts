/** The files that go with one edict or follow-up, whether attached or named. */
export const MAX_ATTACHMENTS = 100;

/** Not within a mail address. Chinese puts no space before it, and its keyboards may give the wide form. */
export const MENTION_MARK = /(?<![\w.+-])[@＠]/g;

/** How a file is named in an edict. */
export const mentionOf = (path: string): string => (/[\s"]/.test(path) ? `@${JSON.stringify(path)}` : `@${path}`);
