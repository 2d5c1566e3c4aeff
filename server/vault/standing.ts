const STANDING =
  /\b(?:always|never|from now on|call(?:ed)? (?:me|them|him|her)|address(?:ed)?|repl(?:y|ies)|answers?|respon(?:d|ses?))\b|总是|始终|一律|永远|从不|今后|以后|称呼|回复|回答|總是|始終|永遠|從不|今後|以後|稱呼|回覆/i;

/** Whether a preference is about how the court should behave at all times, which no search by subject would find. */
export function soundsStanding({ text, category }: { text: string; category: string }): boolean {
  return category === 'preference' && STANDING.test(text);
}
