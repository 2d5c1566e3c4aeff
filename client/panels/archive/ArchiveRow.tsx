import { memo, type ReactElement } from 'react';
import { isLive } from '../../../shared/memorial.ts';
import { projectName } from '../../../shared/projects.ts';
import { type Summary, summarise } from '../../../shared/summary.ts';
import { costOf } from '../../../shared/usage.ts';
import { formatCost, formatTime, formatTokens } from '../../i18n/format.ts';
import { common, officialName, priorityName } from '../../i18n/words.ts';
import { useCourt } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { gistOf } from '../../ui/gist.ts';
import { Badge, Icon, Portrait } from '../../ui/index.ts';
import { StageStrip, StatusBadge } from '../../ui/progress.tsx';

/** `placed` names its project. */
export const ArchiveRow = memo(function ArchiveRow({
  stored,
  placed,
}: {
  stored: Summary;
  placed: boolean;
}): ReactElement {
  const memorial = useCourt((state) => state.memorials[stored.id]);
  const { id, title, gist, status, stage, priority, issuedAt, officials, fileCount, usage } = memorial
    ? summarise(memorial)
    : stored;
  return (
    <a className="archive-row paper" href={href('memorials', id)}>
      {placed && (
        <small className="archive-project muted" title={stored.workspace}>
          <Icon name="folder" />
          <span className="clip">{projectName(stored.workspace)}</span>
        </small>
      )}
      <strong>{title}</strong>
      {gist && <span className="archive-gist muted">{gistOf(gist)}</span>}
      <StageStrip stage={stage} status={status} bare={!isLive(status)} />
      <span className="archive-facts">
        <StatusBadge id={id} status={status} />
        {isLive(status) && priority !== 'normal' && <Badge tone="warn">{priorityName(priority)}</Badge>}
        <span className="archive-team" role="img" aria-label={officials.map(officialName).join(', ')}>
          {officials.slice(0, 4).map((official) => (
            <Portrait key={official} official={official} />
          ))}
        </span>
        <span className="push clip muted">
          {[
            fileCount > 0 && common('files', { n: fileCount }),
            usage.inputTokens > 0 && (costOf(usage) ? formatCost(usage) : formatTokens(usage)),
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
        <time className="muted">{formatTime(issuedAt)}</time>
      </span>
    </a>
  );
});
