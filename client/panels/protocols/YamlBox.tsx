import { yaml } from '@codemirror/lang-yaml';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorView } from '@codemirror/view';
import { basicSetup } from 'codemirror';
import { type ReactElement, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react';
import type { Finding } from '../../../shared/protocol/wire.ts';
import { translate } from '../../i18n/words.ts';

export interface YamlHandle {
  goTo(line: number): void;
  replace(text: string): void;
}

interface YamlBoxProps {
  label: string;
  /** Read once; the box then owns the text. */
  initial: string;
  findings: Finding[];
  onChange(text: string): void;
  ref: Ref<YamlHandle>;
}

const lineOf = ({ state: { doc } }: EditorView, line: number) => doc.line(Math.min(line, doc.lines));

export function YamlBox({ label, initial, findings, onChange, ref }: YamlBoxProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const create = useEffectEvent(
    (parent: HTMLElement) =>
      new EditorView({
        parent,
        doc: initial,
        extensions: [
          basicSetup,
          yaml(),
          lintGutter(),
          EditorView.lineWrapping,
          EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
          EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
        ],
      }),
  );

  useEffect(() => {
    const view = create(host.current as HTMLElement);
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current as EditorView;
    const diagnostics = findings.map(({ severity, line = 1, cause }) => {
      const { from, to, text } = lineOf(view, line);
      return { severity, from: from + text.length - text.trimStart().length, to, message: translate(cause) };
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [findings]);

  useImperativeHandle(ref, () => ({
    goTo(line) {
      const view = editor.current as EditorView;
      const { to } = lineOf(view, line);
      view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: 'center' }) });
      view.focus();
    },
    replace(insert) {
      editor.current?.dispatch({ changes: { from: 0, to: editor.current.state.doc.length, insert } });
    },
  }));

  return <div ref={host} className="protocol-yaml" />;
}
