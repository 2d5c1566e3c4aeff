import { rmSync } from 'node:fs';

/** Removes these paths when `work` ends, or the process exits before it. They hold the whole journal, so none may stay. */
export async function withDrafts<Result>(paths: string[], work: () => Promise<Result>): Promise<Result> {
  const remove = (): void => {
    for (const path of paths) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once('exit', remove);
  try {
    return await work();
  } finally {
    process.off('exit', remove);
    remove();
  }
}
