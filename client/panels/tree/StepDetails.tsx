import { type ReactElement, use } from 'react';
import { latestTurn, type Memorial } from '../../../shared/memorial.ts';
import { formatCost, formatCount, formatDuration, formatTime, formatTokens, formatUsd } from '../../i18n/format.ts';
import { common, officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Badge, Button, Icon, Plugged, Problem } from '../../ui/index.ts';
import { slot } from '../features.ts';
import { PlaceContext } from '../memorial/place.ts';
import { SettingsLink } from '../memorial/SettingsLink.tsx';
import { showPetition } from '../petitions/desk.ts';
import { faceOf } from './describe.ts';
import { ForkButton } from './ForkButton.tsx';
import type { TreeNode } from './layout.ts';
import { StepParts } from './StepParts.tsx';
import { t } from './words.ts';

function costsOf({ assignment, step, call }: TreeNode, memorial: Memorial): string[] {
  if (call) return call.approval?.decision === 'approve' ? [t('approved')] : [];
  if (step?.kind === 'turn') {
    if (!step.usage) return [step.model];
    const { inputTokens, cachedTokens = 0, outputTokens, usd } = step.usage;
    const tokens = {
      input: formatCount(inputTokens),
      cached: formatCount(cachedTokens),
      output: formatCount(outputTokens),
    };
    return [step.model, t('tokens', tokens), formatUsd(usd)];
  }
  if (assignment && step !== assignment.steps[0]) return [];
  const { usage } = assignment ?? memorial;
  return [formatTokens(usage), formatCost(usage)];
}

export function StepDetails({ memorial, node }: { memorial: Memorial; node: TreeNode }): ReactElement {
  const { base, replaying, recorded } = use(PlaceContext);
  const { run, busy, error } = useAction();
  const { assignment, step, call } = node;
  const { title, status, tone, ms } = faceOf(node, memorial);
  const facts = [
    officialName(assignment?.official ?? 'emperor'),
    formatTime(call?.startedAt ?? step?.at ?? assignment?.endedAt ?? memorial.issuedAt),
    ms !== undefined && formatDuration(ms),
    ...costsOf(node, memorial),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
    <div className="step-scroll stack" tabIndex={0}>
      <header>
        <div className="row">
          <h3>{title}</h3>
          {status && <Badge tone={tone}>{status}</Badge>}
          <a className="button quiet square small push" href={href(...base, 'tree')} aria-label={common('close')}>
            <Icon name="close" />
          </a>
        </div>
        <small className="muted">{facts.filter(Boolean).join(' · ')}</small>
      </header>
      <StepParts memorial={memorial} node={node} />
      <Problem error={error} />
      {!recorded && (
        <div className="row step-actions" data-commands={t('thisStep')}>
          {assignment && tone === 'seal' && !replaying && (
            <Button small kind="seal" onClick={() => showPetition({ edictId: memorial.id, assignment: assignment.id })}>
              {common('review')}
            </Button>
          )}
          {assignment?.outcome && assignment.outcome !== 'done' && !replaying && (
            <Button
              small
              kind="primary"
              icon="retry"
              disabled={busy}
              onClick={() => run(() => api('retryEdict', { id: memorial.id, body: { assignment: assignment.id } }))}
            >
              {t('retry')}
            </Button>
          )}
          {assignment?.outcome === 'failed' && <SettingsLink fault={latestTurn(assignment)?.error?.kind} />}
          <ForkButton
            edictId={memorial.id}
            eventId={(step ?? assignment?.steps.at(-1))?.event ?? memorial.firstEvent}
          />
          {assignment && step && <Plugged views={slot('stepActions')} props={{ memorial, assignment, step, call }} />}
        </div>
      )}
    </div>
  );
}
