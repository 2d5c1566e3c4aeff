import { z } from 'zod';
import { count, text, texts } from './common.ts';

const grid = z.object({ columns: texts, rows: z.array(texts).describe('The first rows'), rowCount: count });

const figure = grid.extend({
  kind: z.enum(['number', 'table', 'chart']),
  title: text.optional(),
  svg: text.optional(),
  sql: text.optional().describe('Absent where the official typed the figures'),
  files: texts,
  notes: texts.describe('What the query left out of a file, or could not read'),
  drawnFrom: grid.optional().describe('The rows of the files that the query took, if it is one plain SELECT'),
});

export const documentShapes = {
  FilePage: z.object({ picture: text.describe('A data URL'), count }),
  Figures: z.object({
    markdown: text.nullable().describe('What the document was made from, with a picture figure:N for each figure'),
    figures: z.array(figure),
    isEdited: z.boolean().describe('The file has changed since it was made'),
    pictures: z.record(text, text).describe('Data URLs, by the address that the Markdown gives'),
  }),
};
