import { type ComponentProps, type ReactElement, useState } from 'react';
import { Boundary, Composer } from '../../ui/index.ts';
import { lazy } from '../../ui/lazy.tsx';

const Mentions = lazy(() => import('./Mentions.tsx'), 'ahead');

/** A box in which `@` finds a file of the workspace. */
export function FileComposer({
  workspace,
  children,
  ...composer
}: ComponentProps<typeof Composer> & { workspace: string | undefined }): ReactElement {
  const [box, setBox] = useState<HTMLTextAreaElement | null>(null);
  return (
    <Composer ref={setBox} {...composer}>
      <span className="mention-slot">
        <Boundary quiet>{box && <Mentions box={box} text={composer.value} workspace={workspace} />}</Boundary>
      </span>
      {children}
    </Composer>
  );
}
