import type { ReactElement } from 'react';
import { common } from '../../i18n/words.ts';
import { download } from '../../store/api.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { Button, Loaded, Problem } from '../../ui/index.ts';
import { DocumentPreview } from '../files/DocumentPreview.tsx';
import { Linking } from '../files/Linking.tsx';
import type { FileSource } from '../files/source.ts';
import { splitPath } from './finding.tsx';
import { changesFile, useAgainOnReturn } from './live.ts';
import '../files/files.css';

interface VersionProps {
  source: Exclude<FileSource, string>;
  path: string;
}

export function DownloadButton({ source, path }: VersionProps): ReactElement {
  const { run, error } = useAction();
  const save = (): Promise<void> => download('downloadProjectFile', { query: { ...source, path } }, splitPath(path)[1]);
  return (
    <>
      <Button small icon="download" label={common('download')} onClick={() => run(save)} />
      <Problem error={error} />
    </>
  );
}

/** A file as it is now, or in a version that an edict keeps. */
export function Version({ source, path }: VersionProps): ReactElement {
  const preview = useAgainOnReturn(useApi('previewProjectFile', { query: { ...source, path } }, changesFile(path)));
  return (
    <Linking workspace={source.workspace} from={path}>
      <Loaded from={preview}>{(file) => <DocumentPreview key={file.version} file={file} id={source} />}</Loaded>
    </Linking>
  );
}
