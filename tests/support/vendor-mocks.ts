import { createHash } from 'node:crypto';
import { events, json } from './wire-replies.ts';

const withoutCacheMarks = (key, value) => (key === 'cache_control' ? undefined : value);
const isThinking = ({ type }) => type === 'thinking';

/** Preserved thinking is signed for the system prompt, the tools and the messages before it. */
function signatureFor({ system, tools, messages }, position) {
  const before = messages.slice(0, position).map(({ content }) => content.filter((block) => !isThinking(block)));
  return createHash('sha256')
    .update(JSON.stringify([system, tools, before], withoutCacheMarks))
    .digest('hex');
}

function anthropicFault({ headers, body }) {
  const { thinking, tools = [], messages, model } = body;
  if (thinking?.block_binding && !headers['anthropic-beta']?.includes('thinking-binding-controls-2026-08-01'))
    return 'thinking.adaptive.block_binding: Extra inputs are not permitted';
  if (model.includes('haiku-4-5') && thinking?.type === 'adaptive')
    return 'adaptive thinking is not supported on this model';
  if (model.includes('haiku-4-5') && body.output_config?.effort)
    return 'This model does not support the effort parameter.';
  for (const [at, { input_schema: schema }] of tools.entries()) {
    if (schema.anyOf || schema.oneOf || schema.allOf)
      return `tools.${at}.custom.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level`;
    if (Object.keys(schema.properties ?? {}).some((key) => !/^[a-zA-Z0-9_.-]{1,64}$/.test(key)))
      return `tools.${at}.custom.input_schema.properties: Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'`;
  }
  const stale = messages.findIndex(({ content }, at) =>
    content.some((block) => isThinking(block) && block.signature !== signatureFor(body, at)),
  );
  if (stale >= 0 && thinking?.block_binding?.prefix_mismatch_behavior !== 'drop_block')
    return `messages.${stale}.content.0: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation. Remove the block, or set \`thinking.block_binding.prefix_mismatch_behavior\` to "drop_block".`;
}

export function anthropicEvents(body) {
  const block = (index, content_block, ...deltas) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
  const shown = body.thinking?.display === 'summarized' ? [{ type: 'thinking_delta', thinking: 'Hmm.' }] : [];
  const signature = { type: 'signature_delta', signature: signatureFor(body, body.messages.length) };
  return [
    { type: 'message_start', message: { id: 'msg_1', role: 'assistant', usage: { input_tokens: 10 } } },
    ...block(0, { type: 'thinking', thinking: '' }, ...shown, signature),
    ...block(1, { type: 'text', text: '' }, { type: 'text_delta', text: 'Done' }),
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 3 } },
    { type: 'message_stop' },
  ];
}

export const refuse = (message, status = 400) =>
  json(status, { type: 'error', error: { type: 'invalid_request_error', message, code: 'invalid' } });

export function anthropic(response, seen) {
  if (!seen.url.endsWith('/v1/messages')) return refuse('Not found', 404)(response);
  const fault = anthropicFault(seen);
  (fault ? refuse(fault) : events(...anthropicEvents(seen.body)))(response);
}

/** `parameters` is a subset of OpenAPI, and `parametersJsonSchema` is JSON Schema. Gemini 2 has no thinking levels. */
export function gemini(response, { url, body }) {
  if (!url.includes('/v1beta/models/')) return refuse('Not found', 404)(response);
  const declarations = body.tools?.[0].functionDeclarations ?? [];
  const at = declarations.findIndex(
    ({ parameters, parametersJsonSchema }) =>
      parameters && (parametersJsonSchema || JSON.stringify(parameters).includes('"$ref"')),
  );
  const refusal = (message) => json(400, { error: { code: 400, message, status: 'INVALID_ARGUMENT' } })(response);
  if (at >= 0) return refusal(`Invalid JSON payload received at 'tools[0].function_declarations[${at}].parameters'`);
  if (url.includes('gemini-2') && body.generationConfig.thinkingConfig?.thinkingLevel)
    return refusal('Thinking level is not supported for this model.');
  events({ candidates: [{ content: { role: 'model', parts: [{ text: 'Done' }] }, finishReason: 'STOP' }] })(response);
}

/** A newer model of OpenAI's, served under `root`. */
export const openai =
  (root) =>
  (response, { url, body }) => {
    if (url === `${root}/chat/completions` && body.tools)
      return refuse(
        `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions. Please use /v1/responses instead.`,
      )(response);
    if (url !== `${root}/responses`) return refuse('Resource not found', 404)(response);
    const item = { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'read_file', arguments: '{"path":"a"}' };
    events(
      { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: body.model } },
      { type: 'response.output_item.added', output_index: 0, item },
      { type: 'response.output_item.done', output_index: 0, item: { ...item, status: 'completed' } },
      { type: 'response.completed', response: { usage: { input_tokens: 70, output_tokens: 9 } } },
    )(response);
  };
