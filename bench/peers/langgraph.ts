// LangGraph as one flat graph, with plain functions for nodes and a checkpoint after every step.
import { randomUUID } from 'node:crypto';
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
import { Annotation, DeltaChannel, END, START, StateGraph } from '@langchain/langgraph';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import { z } from 'zod';
import { replyOf } from '../../tests/support/model-server.ts';
import { enter, mustEqual, storedBytes } from '../support/contest.ts';
import { FIGURES, FINDING, flowAnswer, longAnswer, REQUEST, SYNTHESIS, WORKERS } from '../support/work.ts';

const [folder, baseURL, workspace] = process.argv.slice(2);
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

const thread = () => Annotation<BaseMessage[]>({ reducer: (before, added) => before.concat(added), default: () => [] });
const flow = new StateGraph(
  Annotation.Root(Object.fromEntries(['messages', ...WORKERS].map((name) => [name, thread()]))),
);
const supervisor = await modelOf('chancellor');
flow.addNode('plan', async ({ messages }) => ({ messages: [await supervisor(messages)] })).addEdge(START, 'plan');
for (const [index, worker] of WORKERS.entries()) {
  const model = await modelOf(worker);
  flow
    .addNode(`${worker}_think`, async ({ messages }) => {
      const task = new HumanMessage(messages[1].tool_calls[index].args.task);
      return { [worker]: [task, await model([task])] };
    })
    .addNode(`${worker}_tool`, async (state) => ({
      [worker]: [await readTool.invoke({ ...state[worker][1].tool_calls[0], type: 'tool_call' })],
    }))
    .addNode(`${worker}_answer`, async (state) => ({ [worker]: [await model(state[worker])] }))
    .addEdge('plan', `${worker}_think`)
    .addEdge(`${worker}_think`, `${worker}_tool`)
    .addEdge(`${worker}_tool`, `${worker}_answer`);
}
flow
  .addNode('synthesis', async (state) => {
    const results = state.messages[1].tool_calls.map(
      ({ id, args }) => new ToolMessage(state[args.official].at(-1).content, id),
    );
    return { messages: [...results, await supervisor([...state.messages, ...results])] };
  })
  .addEdge(
    WORKERS.map((worker) => `${worker}_answer`),
    'synthesis',
  )
  .addEdge('synthesis', END);
const flowGraph = flow.compile({ checkpointer });

const longGraph = new StateGraph(
  Annotation.Root({ messages: () => new DeltaChannel((before, writes) => before.concat(...writes)) }),
)
  .addNode('think', ({ messages }, { configurable }) => ({
    messages: [scripted(longAnswer(configurable.steps, (messages.length - 1) / 2))],
  }))
  .addNode('tool', async ({ messages }) => ({
    messages: [await readTool.invoke({ ...messages.at(-1).tool_calls[0], type: 'tool_call' })],
  }))
  .addEdge(START, 'think')
  .addConditionalEdges('think', ({ messages }) => (messages.at(-1).tool_calls.length > 0 ? 'tool' : END))
  .addEdge('tool', 'think')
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
