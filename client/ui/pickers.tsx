import { type ComponentProps, type ReactElement, useRef } from 'react';
import { officialName } from '../i18n/words.ts';
import { useCourt } from '../store/hooks.ts';
import { Button, Options } from './controls.tsx';

interface OfficialSelectProps extends ComponentProps<'select'> {
  /** The label of the empty value. */
  nobody: string;
  /** Narrows the roster. */
  offers?(official: string): boolean;
}

export function OfficialSelect({ nobody, offers = () => true, ...select }: OfficialSelectProps): ReactElement {
  const roster = useCourt((state) => state.roster);
  return (
    <select {...select}>
      <option value="">{nobody}</option>
      <Options values={roster.map(({ id }) => id).filter(offers)} nameOf={officialName} />
    </select>
  );
}

interface FileButtonProps extends ComponentProps<typeof Button> {
  accept?: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ accept, multiple, onFiles, ...button }: FileButtonProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again would be no change.
          target.value = '';
        }}
      />
    </>
  );
}
