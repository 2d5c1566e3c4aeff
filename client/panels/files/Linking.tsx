import { type ReactElement, type ReactNode, use } from 'react';
import type { Memorial } from '../../../shared/memorial.ts';
import { fileHref } from '../../store/files.ts';
import { useProject } from '../../store/projects.ts';
import { href } from '../../store/route.ts';
import { Picture } from '../../ui/index.ts';
import { FileLinkContext, PictureContext } from '../../ui/Markdown.tsx';
import { PlaceContext } from '../memorial/place.ts';
import { pictureTypeOf } from './changes.ts';
import { linkedPath } from './linked.ts';
import { contentUrl } from './source.ts';

interface LinkingProps {
  workspace: string;
  /** Its own files open as it left them. */
  memorial?: Memorial;
  /** The file whose text is shown. */
  from?: string;
  children: ReactNode;
}

/** Within it, a link to a file of the workspace opens the file, and a picture from there is shown. */
export function Linking({ workspace, memorial, from, children }: LinkingProps): ReactElement {
  const { filed, recorded } = use(PlaceContext);
  const isCurrent = useProject() === workspace;
  const changeOf = (path: string): Memorial['files'][number] | undefined =>
    memorial?.files.findLast((file) => file.path === path);
  const ownerOf = (path: string): string | undefined =>
    changeOf(path) || memorial?.edict.attachments?.includes(path) ? memorial?.id : undefined;

  function placeOf(address: string): string | undefined {
    const path = filed && linkedPath(address, workspace, from);
    if (!path || path === from) return undefined;
    const owner = ownerOf(path);
    if (owner) return fileHref(owner, path);
    return isCurrent && !recorded ? href('project', 'files', ...path.split('/')) : undefined;
  }

  function pictureOf(address: string, description: string): ReactNode {
    const path = filed && !recorded && linkedPath(address, workspace, from);
    const mime = path && pictureTypeOf(path);
    if (!path || !mime) return undefined;
    const url = contentUrl(ownerOf(path) ?? { workspace }, path);
    return <Picture key={changeOf(path)?.after} url={url} name={description} mime={mime} />;
  }

  return (
    <FileLinkContext value={placeOf}>
      <PictureContext value={pictureOf}>{children}</PictureContext>
    </FileLinkContext>
  );
}
