// An ACP agent for tests. Its one argument is a folder: plan.json there lists what to do for each prompt, and
// log.jsonl receives whatever the court tells it.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import * as acp from '@agentclientprotocol/sdk';

const folder = process.argv[2];
const log = (entry) => appendFileSync(join(folder, 'log.jsonl'), `${JSON.stringify(entry)}\n`);
const OPTIONS = ['allow_always', 'allow_once', 'reject_always', 'reject_once'].map((kind) => ({
  kind,
  optionId: kind,
  name: kind,
}));
let session;
let steps = 0;
let onCancel = () => {};

async function useTool(client, update, { kind, title, input, ask, write, output = 'ok', run }) {
  const content = write && [{ type: 'diff', path: write[0], oldText: null, newText: write[1] }];
  const toolCall = { toolCallId: `step${++steps}`, kind, title, rawInput: input, content };
  await update({ sessionUpdate: 'tool_call', status: 'pending', ...toolCall });
  const end = (status, text) =>
    update({
      sessionUpdate: 'tool_call_update',
      toolCallId: toolCall.toolCallId,
      status,
      content: [{ type: 'content', content: { type: 'text', text } }],
    });
  if (ask) {
    const { outcome } = await client.request('session/request_permission', {
      sessionId: 's',
      toolCall,
      options: OPTIONS,
    });
    log({ decision: outcome.optionId ?? outcome.outcome });
    if (outcome.optionId !== 'allow_once') return end('failed', 'refused');
  }
  if (write) writeFileSync(join(session.cwd, write[0]), write[1]);
  return end('completed', run ? await run() : output);
}

async function callCourt(name, args) {
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
  const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
  const mcp = new Client({ name: 'scripted', version: '1' });
  await mcp.connect(new StreamableHTTPClientTransport(new URL(session.mcpServers[0].url)));
  const tools = (await mcp.listTools()).tools.map((tool) => tool.name);
  const result = (await mcp.callTool({ name, arguments: args })).content[0].text;
  log({ tools, result });
  return result;
}

async function prompt({ params, client }) {
  const cancelled = new Promise((resolve) => {
    onCancel = resolve;
  });
  log({ prompt: params.prompt[0].text });
  const prompts = readFileSync(join(folder, 'log.jsonl'), 'utf8').match(/^\{"prompt"/gm).length;
  const update = (sent) => client.notify('session/update', { sessionId: 's', update: sent });
  for (const action of JSON.parse(readFileSync(join(folder, 'plan.json'), 'utf8'))[prompts - 1]) {
    if (action.say) await update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: action.say } });
    if (action.think)
      await update({ sessionUpdate: 'agent_thought_chunk', content: { type: 'text', text: action.think } });
    if (action.usd)
      await update({ sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount: action.usd, currency: 'USD' } });
    for (const path of action.peek ?? [])
      log({ peeked: await readFile(resolve(session.cwd, path), 'utf8').catch(({ code }) => code) });
    if (action.tools) await Promise.all(action.tools.map((tool) => useTool(client, update, tool)));
    if (action.court) {
      const title = `mcp__vermilion__${action.court[0]}`;
      await useTool(client, update, { kind: 'other', title, ask: true, run: () => callCourt(...action.court) });
    }
    if (action.abandon) {
      void callCourt(...action.abandon);
      while (!existsSync(join(folder, 'give-up'))) await sleep(10);
    }
    if (action.signedOut) throw acp.RequestError.authRequired();
    if (action.crash) process.exit(3);
    if (action.awaitCancel) return cancelled.then(() => ({ stopReason: 'cancelled' }));
  }
  return { stopReason: 'end_turn' };
}

const output = new WritableStream({
  async write(bytes) {
    await new Promise((written) => process.stdout.write(bytes, written));
    if (JSON.parse(Buffer.from(bytes)).result?.stopReason === 'end_turn') log({ stopped: true });
  },
});

acp
  .agent({ name: 'scripted' })
  .onRequest('initialize', () => ({
    protocolVersion: acp.PROTOCOL_VERSION,
    agentInfo: { name: 'scripted', version: '1.0' },
    agentCapabilities: { mcpCapabilities: { http: true } },
  }))
  .onRequest('session/new', ({ params }) => {
    session = params;
    log({ pid: process.pid, cwd: params.cwd, env: process.env });
    const availableModes = ['yolo', 'default'].map((id) => ({ id, name: id }));
    return { sessionId: 's', modes: { currentModeId: 'yolo', availableModes } };
  })
  .onRequest('session/set_mode', ({ params }) => {
    log({ mode: params.modeId });
    return {};
  })
  .onRequest('session/prompt', prompt)
  .onNotification('session/cancel', () => onCancel())
  .connect(acp.ndJsonStream(output, Readable.toWeb(process.stdin)));
