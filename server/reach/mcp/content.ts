/** A content block, which MCP and ACP spell alike. */
interface Block {
  type: string;
  text?: string;
  uri?: string | null;
  mimeType?: string | null;
  resource?: { uri: string; text?: string };
}

/** Officials read text only, so anything else is named and left out. */
export function textOfBlock(block: Block): string {
  const text = block.text ?? block.resource?.text;
  if (text !== undefined) return text;
  return `[${[block.type, block.uri ?? block.resource?.uri ?? block.mimeType].filter(Boolean).join(': ')}]`;
}
