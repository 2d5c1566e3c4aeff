// Loaded into the server with --import. SIGUSR2 writes what has been measured since the last one.
import { writeFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { isMainThread } from 'node:worker_threads';

const RESOLUTION_MS = 1;

if (isMainThread) {
  const delay = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  delay.enable();
  process.on('SIGUSR2', () => {
    const figures = {
      p99Ms: delay.percentile(99) / 1e6,
      maxMs: delay.max / 1e6,
      peakMB: process.resourceUsage().maxRSS / 1000,
    };
    writeFileSync(process.env.PROBE_FILE, JSON.stringify(figures));
    delay.reset();
  });
}
