/** Spells out the characters that are invisible or that reorder text, so that what is approved is what is seen. */
export function revealHidden(text: string): string {
  return text.replace(
    /(?![\t\n]|\r\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (hidden) => `⟨U+${hidden.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`,
  );
}
