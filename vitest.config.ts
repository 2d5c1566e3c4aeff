import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,server,client,tests}/**/*.test.{ts,tsx}'],
    // Worker threads and child processes inherit this, so they too run from source.
    execArgv: ['--import', import.meta.resolve('tsx')],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 20 } },
  },
});
