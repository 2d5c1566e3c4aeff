export { Composer } from './Composer.tsx';
export { Badge, Button, Check, Choice, Field, type Tone } from './controls.tsx';
export { Diff } from './Diff.tsx';
export { Dialog, Panel, Sheet, Tabs } from './frames.tsx';
export { Icon } from './Icon.tsx';
export { Markdown } from './Markdown.tsx';
export { Plugged } from './Plugged.tsx';
export { Portrait } from './Portrait.tsx';
export { Boundary, Empty, Loaded, Loading, Problem } from './states.tsx';
