import { z } from 'zod';
import type { ShownFigure } from '../../../shared/files.ts';
import type { Court } from '../../court.ts';
import { extensionOf } from '../../documents/formats.ts';
import { ordersIn } from '../../documents/making/figures.ts';
import type { Showing } from '../../documents/making/make.ts';
import type { Draft } from '../../documents/making/outline.ts';
import { offload } from '../../documents/offload.ts';
import type { CallPlace } from '../../kernel/ports.ts';
import { hashOf } from '../../workspace/disk.ts';
import type { BuiltIn, Holder } from '../built-in.ts';
import { boundsOf } from '../context.ts';
import { type Composed, changingTool, required } from '../files/changing.ts';
import { schema as querySchema } from '../files/query.tool.ts';
import { type Answered, answered, figuresText, sourcesName, traced } from './figures.ts';
import { addressesIn, MAX_PICTURES, pictureAt } from './pictures.ts';

const MAX_MARKDOWN_LENGTH = 500_000;
const MAX_FIGURES = 100;
const MAX_EDITS = 200;
/** Of one query, by the format that it goes into. */
const MAX_ROWS: Record<string, number> = { docx: 2000, pdf: 2000, html: 2000, pptx: 200, xlsx: 50_000 };
const EDITABLE = /\.(doc[xm]|dotx|xls[xm]|xltx|ppt[xm]|p[po][st]x)$/i;
const HOLDERS: Holder[] = ['revenue', 'rites', 'justice', 'clerk', 'appointee'];

const WRITING = `Make a .docx, .pdf, .pptx, .xlsx or .html from Markdown. Give figures as SQLite queries, which are run for you. A number: {{SELECT sum(n) FROM 'a.csv'}}. A chart (bar, line, pie) or table (table, totals), which gets a Source line:
\`\`\`bar Its title
SELECT name, sum(n) AS "Sales [#,##0]" FROM 'a.csv' GROUP BY 1
\`\`\`
# is the title or cover slide; each ## starts a slide or sheet. In .xlsx a table starts at A1, and a cell may be =B2*C2.`;

const writingSchema = z.object({
  path: z.string(),
  markdown: z.string().refine((text) => text.length <= MAX_MARKDOWN_LENGTH, 'is too long'),
  ...querySchema.omit({ sql: true }).shape,
});

/** Models give a cell's number as a number. */
const cellText = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : (value ?? undefined)),
  z.string(),
);
const editSchema = z
  .object({
    old: z.string().optional(),
    cell: z.string().optional(),
    new: cellText.optional(),
    addRow: z.array(cellText).optional(),
    deleteRow: z.boolean().optional(),
    nth: z.number().optional(),
  })
  .refine(({ old, cell }) => old || cell, 'needs old or cell')
  .refine((edit) => edit.new !== undefined || edit.addRow?.length || edit.deleteRow, 'needs new, addRow or deleteRow')
  .refine((edit) => !(edit.new && (edit.addRow?.length || edit.deleteRow)), 'takes either new or a change of rows');
const editingSchema = z.object({
  path: z.string(),
  edits: z.array(editSchema).refine(({ length }) => length > 0 && length <= MAX_EDITS, `takes 1 to ${MAX_EDITS}`),
  track: z.boolean().optional(),
});

async function written(court: Court, args: z.infer<typeof writingSchema>, { memorial }: CallPlace): Promise<Composed> {
  const { path, markdown: given, ...reading } = args;
  const maxRows = MAX_ROWS[extensionOf(path)];
  if (typeof maxRows !== 'number') throw new Error('The path must end in .docx, .pdf, .pptx, .xlsx or .html.');
  const asking = { bounds: boundsOf(court, memorial), reading, maxRows };
  const { markdown, orders } = ordersIn(given);
  const addresses = addressesIn(markdown);
  if (orders.length > MAX_FIGURES || addresses.length > MAX_PICTURES) {
    throw new Error(`A document takes at most ${MAX_FIGURES} figures and ${MAX_PICTURES} pictures.`);
  }
  const figures: Answered[] = [];
  for (const order of orders) figures.push(await answered(order, asking));
  const pictures: Draft['pictures'] = new Map();
  for (const address of addresses) {
    const { bytes, part } = await pictureAt(asking.bounds, path, address);
    pictures.set(address, {
      bytes,
      type: part.mediaType.replace('image/', ''),
      width: part.width,
      height: part.height,
    });
  }
  const made = await offload('make', [{ markdown, figures, pictures }, path]);
  return {
    bytes: Buffer.from(made.bytes),
    async report(saved, signal) {
      const shown: ShownFigure[] = [];
      for (const [at, figure] of figures.entries())
        shown.push(await traced(figure, made.figures[at] as Showing, asking, signal));
      const output = [...(made.remarks ?? []), ...figuresText(shown)].join('\n');
      const record = Buffer.from(JSON.stringify({ version: hashOf(made.bytes), markdown, figures: shown }));
      const part = { name: sourcesName(saved), mediaType: 'application/json', bytes: record.length };
      return {
        output,
        parts: shown.some(({ sql }) => sql) ? [{ ...part, hash: court.kept.put(memorial.id, record) }] : undefined,
      };
    },
  };
}

async function edited({ path, edits: given, track }: z.infer<typeof editingSchema>, before: Buffer): Promise<Composed> {
  if (!EDITABLE.test(path))
    throw new Error('Only .docx, .xlsx and .pptx files can be changed in place. Text files take edit_file.');
  if (track && !/\.do[ct][xm]$/i.test(path)) throw new Error('Only a Word document can track changes.');
  const edits = given.map((edit) => ({ ...edit, addRow: edit.addRow?.length ? edit.addRow : undefined }));
  const { bytes, remarks } = await offload('edit', [before, path, { edits, track, now: Date.now() }]);
  return { bytes: Buffer.from(bytes), report: async () => ({ output: remarks.join('\n') }) };
}

export default {
  tools: {
    write_document: { traits: ['writes'], heldBy: [...HOLDERS, 'historian'] },
    edit_document: { traits: ['writes'], heldBy: HOLDERS },
  },
  make: (court, workspaces) => [
    changingTool(court, workspaces, {
      name: 'write_document',
      description: WRITING,
      schema: writingSchema,
      advanced: ['decimal', 'dates', 'keepTotals'],
      compose: (args, _, place) => written(court, args, place),
    }),
    changingTool(court, workspaces, {
      name: 'edit_document',
      description:
        'Change a .docx, .xlsx or .pptx in place; no need to read it first. An edit finds old text or a cell (Sheet1!B2), then puts new there, adds a row below, or deletes the row. track: as tracked changes.',
      schema: editingSchema,
      compose: (args, before) => edited(args, required(before, args.path).bytes),
    }),
  ],
} satisfies BuiltIn;
