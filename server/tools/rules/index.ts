import { fact } from '../../../shared/facts/index.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { type WaitingApproval, waitingApprovals } from '../../../shared/petitions.ts';
import { grantText, type RuleOffer } from '../../../shared/rules.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import type { Ruling, Screening } from '../../kernel/ports.ts';
import { whyUnconfined } from '../command/tool.ts';
import { boundsOf } from '../context.ts';
import { locate } from '../paths.ts';
import { sensitivity } from '../sensitive.ts';
import { RuleBook } from './book.ts';
import { covers, grantOf, offerOf } from './grants.ts';

/** A tool that is high risk only for some arguments, such as a write to .env, is asked about each time. */
function obstacleTo(court: Court, memorial: Memorial, tool: string, args: unknown): RuleOffer['obstacle'] {
  if (court.kernel.toolbox.get(tool)?.risk !== 'high') return 'always_asked';
  if (tool === 'run_command' && whyUnconfined(court)) return 'no_sandbox';
  if (tool !== 'delete_file') return undefined;
  const { path } = locate(boundsOf(court, memorial), (args as { path: string }).path, { follow: false });
  return sensitivity(path) ? 'always_asked' : undefined;
}

export function installRules(court: Court): void {
  const { kernel, api } = court;
  const book = new RuleBook(court);

  function screen({ memorial, call, args, risk }: Screening): Ruling | undefined {
    if (risk !== 'high' || obstacleTo(court, memorial, call.name, args)) return undefined;
    const wanted = grantOf(call.name, args);
    const rule = wanted && book.covering(memorial, wanted);
    return rule && { action: 'allow', reason: `Allowed by the rule for ${grantText(rule)}` };
  }

  function offerFor({ edictId, tool, args, risk }: WaitingApproval): RuleOffer {
    const obstacle = risk === 'high' ? obstacleTo(court, kernel.require(edictId), tool, args) : 'always_asked';
    return obstacle ? { grants: [], obstacle } : offerOf(tool, args);
  }

  function waiting(id: string): WaitingApproval {
    const approval = waitingApprovals(kernel.live.values()).find((other) => other.id === id);
    if (!approval) throw new CourtError('conflict', fact('alreadyDecided'));
    return approval;
  }

  kernel.use({ name: 'rules', screen });

  api.handle('getSandbox', () => ({ problem: whyUnconfined(court) }));
  api.handle('listRules', () => book.list());
  api.handle('revokeRule', ({ params }) => {
    book.revoke(params.id);
  });
  api.handle('offerRules', ({ params }) => offerFor(waiting(params.id)));
  api.handle('approveWithRule', ({ params, body: { scope, open = false } }) => {
    const approval = waiting(params.id);
    const grant = offerFor(approval).grants.find((offered) => Boolean(offered.open) === open);
    if (!grant) throw new CourtError('bad_input', fact('noSuchRule'));
    kernel.commands.decide(approval.id, { decision: 'approve' });
    book.add(kernel.require(approval.edictId), scope, grant);
    // The like of it that waits in the same edict for the same reason would now not have been asked.
    for (const other of waitingApprovals([kernel.require(approval.edictId)])) {
      const [wanted] = offerFor(other).grants;
      if (wanted && covers(grant, wanted) && (other.reason === approval.reason || other.tool === 'delete_file')) {
        kernel.commands.decide(other.id, {
          decision: 'approve',
          reason: `Allowed by the rule for ${grantText(grant)}`,
        });
      }
    }
    return grant;
  });
}
