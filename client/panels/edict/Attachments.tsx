import type { DOMAttributes, ReactElement, SyntheticEvent } from 'react';
import { messages } from '../../i18n/index.ts';
import { attach, detach, useAttachments } from '../../store/attachments.ts';
import { Button, FileButton, Icon } from '../../ui/index.ts';

const t = messages({
  attach: ['Attach files', '添加附件', '加入附件'],
  detach: ['Remove {name}', '移除 {name}', '移除 {name}'],
});

/** Has an element take the files that are dropped or pasted into it. */
export function takesFiles(box: string): DOMAttributes<HTMLElement> {
  const take = (files: FileList, event: SyntheticEvent): void => {
    if (files.length === 0) return;
    event.preventDefault();
    attach(box, [...files]);
  };
  return {
    onDragOver: (event) => event.dataTransfer.types.includes('Files') && event.preventDefault(),
    onDrop: (event) => take(event.dataTransfer.files, event),
    // A spreadsheet puts a picture of its cells on the clipboard beside their text.
    onPaste: (event) => event.clipboardData.types.includes('text/plain') || take(event.clipboardData.files, event),
  };
}

export function AttachButton({ box }: { box: string }): ReactElement {
  return (
    <FileButton kind="quiet" small multiple icon="attach" label={t('attach')} onFiles={(files) => attach(box, files)} />
  );
}

export function Attachments({ box }: { box: string }): ReactElement | null {
  const chosen = useAttachments().all.filter((each) => each.box === box);
  if (chosen.length === 0) return null;
  return (
    <ul className="row plain-list">
      {chosen.map((each) => (
        <li key={each.id} className="attachment">
          <Icon name="file" />
          <span className="clip">{each.file.name}</span>
          <Button
            kind="quiet"
            small
            icon="close"
            label={t('detach', { name: each.file.name })}
            onClick={() => detach([each])}
          />
        </li>
      ))}
    </ul>
  );
}
