import { z } from 'zod';
import type { Court } from '../../court.ts';
import { textOf } from '../../documents/decode.ts';
import type { Tool } from '../../kernel/ports.ts';
import { isDotenv } from '../../workspace/sensitive.ts';
import type { Workspaces } from '../../workspace/workspaces.ts';
import { type BuiltIn, WRITERS } from '../built-in.ts';
import { changingTool, type Recipe, required } from './changing.ts';
import { inStyleOf, replaceText } from './edit.ts';

const NOT_WRITABLE_AS_TEXT = /\.(docx|xlsx|pptx|pdf)$/i;

function changeTools(court: Court, workspaces: Workspaces): Tool[] {
  const toolOf = <Args extends { path: string }>(recipe: Recipe<Args>): Tool => changingTool(court, workspaces, recipe);
  const path = z.string().min(1);
  return [
    toolOf({
      name: 'write_file',
      description: 'Create or replace a text file.',
      schema: z.object({ path, content: z.string() }),
      compose(args, before) {
        if (NOT_WRITABLE_AS_TEXT.test(args.path)) {
          throw new Error(`${args.path} would not open: it is no text format. Write Markdown, HTML or CSV.`);
        }
        return inStyleOf(before?.bytes.toString() ?? '', args.content);
      },
    }),
    toolOf({
      name: 'edit_file',
      description: 'Replace exact text that occurs once in a file, or everywhere with all.',
      schema: z.object({ path, old: z.string().min(1), new: z.string(), all: z.boolean().optional() }),
      compose(args, before) {
        const { bytes } = required(before, args.path);
        const text = textOf(bytes, args.path);
        // An edit that narrowly misses is answered with a passage of the file.
        if (isDotenv(args.path) && !text.includes(args.old)) {
          throw new Error(`The old text is not in ${args.path}. Its values are hidden: match names or comments.`);
        }
        return replaceText(bytes.toString(), args);
      },
    }),
    toolOf({
      name: 'delete_file',
      description: 'Delete one file.',
      schema: z.object({ path }),
      deletes: true,
      compose(args, before) {
        required(before, args.path);
        return null;
      },
    }),
  ];
}

export default {
  tools: {
    write_file: { traits: ['writes'], heldBy: WRITERS },
    edit_file: { traits: ['writes'], heldBy: WRITERS },
    delete_file: { traits: ['writes'], heldBy: ['works', 'rites', 'war'] },
  },
  make: changeTools,
} satisfies BuiltIn;
