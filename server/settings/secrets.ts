import { isScalar, parseDocument, visit } from 'yaml';

/** A field such as `apiKey:` or `GITHUB_TOKEN:` with a value typed in. */
const SECRET_FIELD = /(key|token|secret|password|authorization)["']?: *["']?(?!\$)[^\s"'#,}]/i;
/** A vendor's key, or an address with a password. */
const SECRET_SHAPE = /\b(sk-|AIza)[\w-]{16}|:\/\/[^\s/]{1,200}@/i;
/** These hold words for a model, in which a colon makes no field. */
const PROSE_FIELDS: unknown[] = ['instructions', 'work', 'text'];

function withoutProse(text: string): string {
  const document = parseDocument(text, { uniqueKeys: false });
  if (document.errors.length > 0) return text;
  let kept = '';
  let from = 0;
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !PROSE_FIELDS.includes(key.value) || !isScalar(value) || !value.range) return;
      kept += text.slice(from, value.range[0]);
      from = value.range[1];
    },
  });
  return kept + text.slice(from);
}

/** Whether the text of court.yaml, comments included, looks as if a key had been typed into it. */
export const seemsSecret = (text: string): boolean => SECRET_SHAPE.test(text) || SECRET_FIELD.test(withoutProse(text));
