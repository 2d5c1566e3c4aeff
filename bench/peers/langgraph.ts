// LangGraph at its leanest: plain functions for nodes, and as few nodes, and so checkpoints, as the work allows.
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  AIMessage,
  type AIMessageChunk,
  type BaseMessage,
  HumanMessage,
  SystemMessage,
  ToolMessage,
} from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { Annotation, DeltaChannel, END, Send, START, StateGraph } from '@langchain/langgraph';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import { z } from 'zod';
import { replyOf } from '../../tests/support/model-server.ts';
import { enter, mustEqual, storedBytes } from '../support/contest.ts';
import { FIGURES, FINDING, flowAnswer, longAnswer, REQUEST, SYNTHESIS, WORKERS } from '../support/work.ts';

// Its clients put many listeners on one signal, and Node's warnings about that would be timed too.
setMaxListeners(0);

/** `keep` is 'steps' to store the workers' tool calls and results, as Vermilion does, or 'answers' to drop them. */
const [folder, keep, baseURL, workspace] = process.argv.slice(2);
const checkpointer = SqliteSaver.fromConnString(join(folder, 'checkpoints.db'));

const readTool = tool(({ path }) => (workspace ? readFile(join(workspace, path), 'utf8') : FIGURES), {
  name: 'read_file',
  description: 'Read a file.',
  schema: z.object({ path: z.string() }),
});
const delegateTool = {
  name: 'delegate',
  description: 'Give a task.',
  schema: z.object({ official: z.string(), task: z.string() }),
};

function scripted(answer): AIMessage {
  const { text = '', calls = [] } = replyOf(answer);
  return new AIMessage({ content: text, tool_calls: calls.map((call, index) => ({ id: `call_${index}`, ...call })) });
}

async function modelOf(official: string): Promise<(messages: BaseMessage[]) => Promise<BaseMessage>> {
  if (!baseURL) return async (messages) => scripted(flowAnswer(official, messages.length > 1 ? 1 : 0));
  const { ChatOpenAI } = await import('@langchain/openai');
  const client = new ChatOpenAI({ model: 'scripted', apiKey: 'none', configuration: { baseURL } });
  const model = client.bindTools([official === 'chancellor' ? delegateTool : readTool]);
  const system = new SystemMessage(`You are "${official}".`);
  return async (messages) => {
    let whole: AIMessageChunk | undefined;
    for await (const chunk of await model.stream([system, ...messages])) whole = whole?.concat(chunk) ?? chunk;
    return whole;
  };
}

const runTool = (turn: AIMessage): Promise<ToolMessage> =>
  readTool.invoke({ ...turn.tool_calls[0], type: 'tool_call' });

const supervisor = await modelOf('chancellor');
const workers = Object.fromEntries(await Promise.all(WORKERS.map(async (name) => [name, await modelOf(name)])));
const thread = () => Annotation<BaseMessage[]>({ reducer: (before, added) => before.concat(added), default: () => [] });

/** One node, so after a crash a worker starts again and repeats its tool call. */
async function work({ id, args }): Promise<Record<string, BaseMessage[]>> {
  const model = workers[args.official];
  const task = new HumanMessage(args.task);
  const turn = await model([task]);
  const result = await runTool(turn);
  const answer = await model([task, turn, result]);
  const messages = [new ToolMessage(answer.content, id)];
  return keep === 'steps' ? { messages, steps: [turn, result] } : { messages };
}

const flowGraph = new StateGraph(Annotation.Root({ messages: thread(), steps: thread() }))
  .addNode('plan', async ({ messages }) => ({ messages: [await supervisor(messages)] }))
  .addNode('work', work)
  .addNode('synthesis', async ({ messages }) => ({ messages: [await supervisor(messages)] }))
  .addEdge(START, 'plan')
  .addConditionalEdges('plan', ({ messages }) => messages[1].tool_calls.map((call) => new Send('work', call)))
  .addEdge('work', 'synthesis')
  .addEdge('synthesis', END)
  .compile({ checkpointer });

const longGraph = new StateGraph(
  Annotation.Root({ messages: () => new DeltaChannel((before, writes) => before.concat(...writes)) }),
)
  .addNode('step', async ({ messages }, { configurable }) => {
    const turn = scripted(longAnswer(configurable.steps, (messages.length - 1) / 2));
    return { messages: turn.tool_calls.length > 0 ? [turn, await runTool(turn)] : [turn] };
  })
  .addEdge(START, 'step')
  .addConditionalEdges('step', ({ messages }) => (messages.at(-1).type === 'tool' ? 'step' : END))
  .compile({ checkpointer });

enter(
  async ({ steps }) => {
    const config = { configurable: { thread_id: randomUUID(), steps }, durability: 'sync', recursionLimit: 100_000 };
    const { messages } = await (steps ? longGraph : flowGraph).invoke(
      { messages: [new HumanMessage(REQUEST)] },
      config,
    );
    mustEqual(messages.at(-1).content, steps ? FINDING : SYNTHESIS);
  },
  () => storedBytes(checkpointer.db),
);
