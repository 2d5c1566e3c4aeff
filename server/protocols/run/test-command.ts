import { type Call, callOf, type Memorial } from '../../../shared/memorial.ts';
import type { Handle } from '../../kernel/handle.ts';
import { testCommandIn } from '../../workspace/test-command.ts';
import type { Post } from './post.ts';

/** As a gate's command, it stands for whatever runs the tests of the project at hand. */
export const PROJECT_TESTS = '$PROJECT_TESTS';
const ASKED = 'test command';
const NO_TESTS = 'No tests 没有测试';
const QUESTION = {
  question: "Which command runs this project's tests? 用哪条命令运行本项目的测试？",
  options: [NO_TESTS],
};

function questionIn(memorial: Memorial): Call | undefined {
  const asked = Object.values(memorial.assignments).flatMap(({ orders }) => orders[ASKED] ?? []);
  return asked.map((id) => callOf(memorial, id)).find(({ outcome }) => outcome === 'ok');
}

/**
 * The command that tests the project, from its files or else from the emperor, who is asked once in an edict. Null where
 * they say that there is none, and undefined while they have yet to answer. With no answer to be had, the gate fails.
 */
export function testCommand(kernel: Handle, post: Post): string | null | undefined {
  const found = testCommandIn(post.memorial.edict.workspace);
  if (found) return found;
  // Whoever added a gate of their own has said how the work is checked.
  if (post.run.protocol.gates.some(({ command }) => command !== PROJECT_TESTS)) return null;
  const { outcome, output = '' } =
    questionIn(post.memorial) ?? kernel.order(post, ASKED, { name: 'ask_emperor', args: QUESTION });
  if (outcome !== 'ok') return outcome && 'exit 1';
  return output === NO_TESTS ? null : output.trim();
}
