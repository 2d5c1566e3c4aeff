/** Models and tools write what is shown here, so their control characters are spelt out and never obeyed. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function tell(text: string): void {
  console.error(printable(text));
}
