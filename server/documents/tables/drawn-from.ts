import { TOKEN } from './references.ts';

/**
 * A query for the rows that `sql` takes before it groups them, each led by their count. Undefined unless `sql` is one
 * plain SELECT, since no one list of rows would then be the truth.
 */
export function rowsBehind(sql: string, most: number): string | undefined {
  const tokens = [...sql.matchAll(TOKEN)];
  let depth = 0;
  const outer = tokens.filter(([token]) => {
    depth += Number(token === '(') - Number(token === ')');
    return depth === 0;
  });
  const from = outer.find(([token]) => /^from$/i.test(token));
  if (!from || tokens.filter(([token]) => /^select$/i.test(token)).length > 1) return undefined;
  const end = outer.find(([token]) => /^(group|having|window|order|limit|;)$/i.test(token));
  return `SELECT count(*) OVER (), * ${sql.slice(from.index, end?.index)}\nLIMIT ${most}`;
}
