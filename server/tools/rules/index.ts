import { isDeepStrictEqual } from 'node:util';
import type { Grant } from '../../../shared/events/tools.ts';
import { fact } from '../../../shared/facts/index.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { type WaitingApproval, waitingApprovals } from '../../../shared/petitions.ts';
import { grantText, type RuleOffer } from '../../../shared/rules.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import type { Ruling, Screening } from '../../kernel/ports.ts';
import { locate } from '../../workspace/paths.ts';
import { hasOldBubblewrap, lackOf } from '../../workspace/sandbox/mode.ts';
import { sensitivity } from '../../workspace/sensitive.ts';
import type { Workspaces } from '../../workspace/workspaces.ts';
import { hasTrait } from '../catalogue.ts';
import { boundsOf } from '../context.ts';
import { RuleBook } from './book.ts';
import { covers, grantOf, offerOf } from './grants.ts';

const DELETIONS: Grant = { tool: 'delete_file' };

/** Those of the tools' arguments that bear on whether a rule can cover a call. */
interface Arguments {
  action?: string;
  path?: string;
  open?: string[];
  url?: string;
  network?: boolean;
  readOnly?: boolean;
  background?: boolean;
}

export function installRules(court: Court, workspaces: Workspaces): void {
  const { kernel, api } = court;
  const book = new RuleBook(court);

  /** A tool that is high risk only for some arguments, such as a write to .env, is asked about each time. */
  function obstacleTo(memorial: Memorial, tool: string, args: unknown): RuleOffer['obstacle'] {
    if (kernel.toolNamed(tool)?.risk !== 'high') return 'always_asked';
    const { path = '', open, url, network, action, readOnly, background } = args as Arguments;
    // A rule for a site lets it be opened, and nothing be done there.
    if (hasTrait(tool, 'network') && (!url || network || action === 'click' || action === 'type'))
      return 'always_asked';
    const mode = hasTrait(tool, 'executes') ? workspaces.mode(memorial.edict.workspace).mode : undefined;
    if (mode === 'unconfined') return 'no_sandbox';
    if (mode && open?.length) return 'always_asked';
    // Without a draft, nothing holds back what a command does to keys, or to files that other programs run.
    if (mode === 'sandbox' && (!readOnly || background)) return 'no_draft';
    if (tool !== 'delete_file') return undefined;
    return sensitivity(locate(boundsOf(court, memorial), path, { follow: false }).path) ? 'always_asked' : undefined;
  }

  function screen({ memorial, call, args, risk, onlyDeletes }: Screening): Ruling | undefined {
    if (risk !== 'high' || onlyDeletes === false) return undefined;
    // A rule for a command lets it run. Of what it then does, only deleting can be allowed in advance.
    const wanted = onlyDeletes ? DELETIONS : !obstacleTo(memorial, call.name, args) && grantOf(call.name, args);
    const rule = wanted ? book.covering(memorial, wanted) : undefined;
    return rule && { action: 'allow', reason: `Allowed by the rule for ${grantText(rule)}` };
  }

  function offerFor({ edictId, tool, args, risk, preview }: WaitingApproval): RuleOffer {
    const never: RuleOffer = { grants: [], obstacle: 'always_asked' };
    if (risk !== 'high') return never;
    if (preview?.files) {
      const ordinary = preview.files.every(({ concern = 'deletes', meanwhile }) => concern === 'deletes' && !meanwhile);
      return ordinary ? { grants: [DELETIONS] } : never;
    }
    const obstacle = obstacleTo(kernel.require(edictId), tool, args);
    return obstacle ? { grants: [], obstacle } : offerOf(tool, args);
  }

  function waiting(id: string): WaitingApproval {
    const approval = waitingApprovals(kernel.live.values()).find((other) => other.id === id);
    if (!approval) throw new CourtError('conflict', fact('alreadyDecided'));
    return approval;
  }

  kernel.use({ name: 'rules', screen });

  api.handle('getSandbox', () => {
    const found = workspaces.mode(court.workspace);
    const why = found.mode === 'draft' ? null : lackOf(found);
    const problem = found.mode === 'unconfined' ? why : null;
    return { mode: found.mode, problem, noDraft: why, oldBubblewrap: hasOldBubblewrap(found) };
  });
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
      if (
        wanted &&
        covers(grant, wanted) &&
        (isDeepStrictEqual(other.reason, approval.reason) || grant === DELETIONS || other.tool === 'delete_file')
      ) {
        kernel.commands.decide(other.id, {
          decision: 'approve',
          reason: `Allowed by the rule for ${grantText(grant)}`,
        });
      }
    }
    return grant;
  });
}
