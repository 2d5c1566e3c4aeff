import { type ReactElement, use } from 'react';
import type { Memorial } from '../../../shared/memorial.ts';
import { useApi } from '../../store/hooks.ts';
import { Loaded } from '../../ui/index.ts';
import { PlaceContext } from '../memorial/place.ts';
import { Quotable } from '../memorial/Quotable.tsx';
import type { View } from './changes.ts';
import { DocumentPreview } from './DocumentPreview.tsx';
import { FileChanges } from './FileChanges.tsx';
import { Linking } from './Linking.tsx';

interface FileViewProps {
  memorial: Memorial;
  path: string;
  view: View;
  /** Only the start is wanted, without controls. */
  glimpse?: boolean;
}

function Fetched({ memorial: { id }, path, view, glimpse }: FileViewProps): ReactElement {
  const file = { id, query: { path } };
  const preview = useApi('previewFile', view === 'preview' ? file : null);
  const diff = useApi('diffFile', view === 'changes' ? file : null);
  return view === 'changes' ? (
    <Loaded from={diff}>{(data) => <FileChanges of={data} glimpse={glimpse} />}</Loaded>
  ) : (
    <Loaded from={preview}>{(data) => <DocumentPreview file={data} id={id} glimpse={glimpse} />}</Loaded>
  );
}

/** One of a memorial's files, or its changes. It is fetched anew when the edict, or an undo, changes it. */
export function FileView(props: FileViewProps): ReactElement {
  const { memorial, path } = props;
  const versions = memorial.files.flatMap((file) => (file.path === path ? `${file.after} ${file.undone}` : []));
  const fetched = (
    <Linking workspace={memorial.edict.workspace} memorial={memorial} from={path}>
      <Fetched key={versions.join()} {...props} />
    </Linking>
  );
  if (use(PlaceContext).recorded) return <div className="stack">{fetched}</div>;
  return (
    <Quotable memorial={memorial.id} path={path}>
      {fetched}
    </Quotable>
  );
}
