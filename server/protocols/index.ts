import type { Memorial } from '../../shared/memorial.ts';
import type { Court } from '../court.ts';
import type { Tool } from '../kernel/ports.ts';
import { describeFinding } from './load/findings.ts';
import { ralphTool, standInFor } from './ralph/tool.ts';
import { addProtocolRoutes, protocolOf, requireSound } from './routes.ts';
import { deliverContext } from './run/context.ts';
import { drive } from './run/drive.ts';
import { postOf } from './run/post.ts';
import { publishTool } from './run/propose.ts';
import { review } from './run/review.ts';
import { roleUnderHat, screenBarred } from './run/role.ts';

/** `setTimeout` fires at once when asked for more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function installProtocols(court: Court): void {
  const { kernel, settings } = court;
  const ralph = ralphTool(kernel) as Tool;
  const timers = new Map<string, NodeJS.Timeout>();

  function driveOn(memorial: Memorial): void {
    clearTimeout(timers.get(memorial.id));
    timers.delete(memorial.id);
    const waitMs = drive(kernel, memorial);
    if (waitMs === Infinity || !kernel.live.has(memorial.id)) return;
    const wake = (): void => {
      timers.delete(memorial.id);
      kernel.touch(memorial);
    };
    timers.set(memorial.id, setTimeout(wake, Math.min(waitMs, LONGEST_TIMER_MS)).unref());
  }

  kernel.addTool(publishTool(kernel));
  kernel.addTool(ralph);
  kernel.use({
    name: 'protocols',
    admit(edict) {
      const checked = protocolOf(court, edict);
      if (!checked) return undefined;
      const protocol = requireSound(checked);
      const ignored = checked.findings.filter((finding) => finding.ignored).map(describeFinding);
      return Promise.resolve((memorial) => void kernel.record(memorial, 'protocol_started', { protocol, ignored }));
    },
    leads: (memorial) => memorial.protocol !== undefined,
    drive: (memorial) => memorial.protocol && driveOn(memorial),
    role(role, place) {
      const post = postOf(place);
      return post ? roleUnderHat(role, post, settings.current.backends) : role;
    },
    prepare(place) {
      const post = postOf(place);
      return post && deliverContext(court, post);
    },
    reviews(place) {
      const post = postOf(place);
      if (post) review(kernel, post);
      return post !== undefined;
    },
    intercept: (place) => standInFor(place, ralph),
    screen: (screening) => screenBarred(screening, standInFor(screening, ralph) !== undefined),
  });
  addProtocolRoutes(court);
  court.onClose(() => {
    for (const timer of timers.values()) clearTimeout(timer);
  });
}
