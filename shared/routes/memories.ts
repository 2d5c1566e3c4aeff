import { z } from 'zod';
import { memorySchema, vaultFileSchema } from '../events/vault.ts';
import { coded } from '../facts/index.ts';
import { CATEGORIES, FACT_CATEGORIES, SEARCH_MODES } from '../vault.ts';

const MAX_MEMORY_LENGTH = 100_000;
const MAX_BATCH = 100_000;

const name = z.string().min(1).max(4096);
/** A form that is left blank sends an empty value. */
const blankAsAbsent = <Value>(schema: z.ZodType<Value>) =>
  z.preprocess((value) => (value === '' || value === null ? undefined : value), schema.optional());

export const textSchema = z
  .string()
  .max(MAX_MEMORY_LENGTH, `is longer than ${MAX_MEMORY_LENGTH} characters; upload it as a document instead`)
  .refine((text) => text.trim() !== '', 'is empty')
  .overwrite((text) => text.toWellFormed());

const plain = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);
const categorySchema = z.preprocess(plain, z.enum(CATEGORIES));
/** A fact is not worth losing over a category that the model made up. */
export const factCategorySchema = z.preprocess(
  (value) => FACT_CATEGORIES.find((known) => known === plain(value)) ?? 'project',
  z.enum(FACT_CATEGORIES),
);

export const daySchema = z.iso.date('is not a day such as 2026-03-14');

const category = blankAsAbsent(categorySchema);
const batch = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.array(item).max(MAX_BATCH, `holds more than ${MAX_BATCH} memories; send them in several requests`);

/** A list that is checked only as far as its first bad item, since the faults of all could fill the memory. */
function untilFirstFault<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const shortened = (items: unknown[]): unknown[] =>
    items.slice(0, items.findIndex((one) => !item.safeParse(one).success) + 1 || undefined);
  return z.preprocess((value) => (Array.isArray(value) ? shortened(value) : value), z.array(item));
}

export const memoriesSchema = batch(
  z.object({
    text: textSchema,
    category,
    source: blankAsAbsent(name),
    place: blankAsAbsent(name),
    official: blankAsAbsent(name),
    workspace: blankAsAbsent(name),
    always: z.boolean().optional(),
    asOf: blankAsAbsent(daySchema),
  }),
);
export const embeddedQuerySchema = z.object({ wait: z.stringbool().default(true) });

/** Null gives a memory back to the whole court. */
export const memoryChangeSchema = z
  .object({
    text: textSchema,
    category: categorySchema,
    official: name.nullable().transform((value) => value ?? undefined),
    workspace: name.nullable().transform((value) => value ?? undefined),
    always: z.boolean(),
    retired: z.boolean(),
    asOf: daySchema.nullable().transform((value) => value ?? undefined),
  })
  .partial()
  .refine((change) => Object.keys(change).length > 0, coded('nothingToChange'));

export const searchQuerySchema = z.object({
  q: z.string().max(4000).default(''),
  category,
  official: blankAsAbsent(name),
  limit: blankAsAbsent(z.coerce.number().int().min(1).max(1000)),
  before: blankAsAbsent(name),
  mode: z.enum(SEARCH_MODES).optional(),
  typing: z.stringbool().optional(),
  passages: z.stringbool().optional(),
  edict: blankAsAbsent(name),
  workspace: blankAsAbsent(name).describe("Only this project's own memories"),
  general: z.stringbool().optional().describe('Only those that every project recalls. With `workspace`, both kinds'),
});

/** A file that `GET /api/vault/export` wrote. */
export const vaultImportSchema = vaultFileSchema.extend({
  memories: untilFirstFault(
    memorySchema.extend({
      id: z.string().regex(/^[\w-]{1,64}$/),
      text: textSchema,
      createdAt: z.number().min(0).max(8e15),
      editedAt: z.number().min(0).max(8e15).optional(),
      asOf: daySchema.optional(),
    }),
  ),
});

export const documentQuerySchema = z.object({ name, official: blankAsAbsent(name) });
export const uploadQuerySchema = documentQuerySchema.extend({
  name: z.string().min(1).max(255),
  workspace: blankAsAbsent(name),
  taken: z
    .enum(['replace', 'refuse', 'rename'])
    .default('replace')
    .describe('What to do if another document has the name'),
});
export const filingSchema = z.object({ workspace: name.nullable().describe('Null for every project') });
export const folderSchema = filingSchema.partial().extend({ path: name, official: blankAsAbsent(name) });

const ids = z.array(name).max(10_000).default([]);
export const forgettingSchema = z.object({
  memories: ids,
  document: documentQuerySchema.optional(),
  folder: name.optional().describe('A followed folder, which is then followed no longer'),
  memorials: ids,
  keep: ids.describe('Summaries, lessons and plans that stay, less what they quote'),
});
export type Forgetting = z.infer<typeof forgettingSchema>;
