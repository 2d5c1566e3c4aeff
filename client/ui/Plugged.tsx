import { type ComponentType, createElement, Fragment, type ReactElement } from 'react';
import { Boundary } from './states.tsx';

/** The views that features have put in one slot. Each loads, and can fail, by itself. */
export function Plugged<Props extends object>({
  views,
  props,
}: {
  views: ComponentType<Props>[];
  props: Props;
}): ReactElement {
  const parts = views.map((view) => createElement(Boundary, { quiet: true }, createElement(view, props)));
  return createElement(Fragment, null, ...parts);
}
