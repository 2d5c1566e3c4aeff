const STAND_INS = new Map([
  ['write_document', 'write_file'],
  ['edit_document', 'edit_file'],
]);

/** What bars or guards a tool for text files holds for the one that does the same to documents. */
export function namesOfTool(name: string): string[] {
  const plain = STAND_INS.get(name);
  return plain ? [name, plain] : [name];
}
