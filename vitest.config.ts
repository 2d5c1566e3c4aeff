import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,server,client,tests}/**/*.test.{ts,tsx}'],
    // Threads and child processes inherit this, so they too run from source. On Node 20, importing tsx serves no thread.
    execArgv: [
      '--import',
      `data:text/javascript,import { register } from '${import.meta.resolve('tsx/esm/api')}'; register();`,
    ],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 20 } },
  },
});
