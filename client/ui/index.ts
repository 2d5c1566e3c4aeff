// Markdown is imported from its own file, which keeps its parser out of the entry script.

export { Composer } from './Composer.tsx';
export { Badge, Button, Check, Choice, Field, Options, SuggestingInput, type Tone } from './controls.tsx';
export { Diff } from './Diff.tsx';
export { DeleteDialog, FormDialog } from './dialogs.tsx';
export { Dialog, Panel, Sheet, Table, Tabs } from './frames.tsx';
export { Icon } from './Icon.tsx';
export { Picture } from './Picture.tsx';
export { Plugged } from './Plugged.tsx';
export { Portrait } from './Portrait.tsx';
export { FileButton, OfficialSelect } from './pickers.tsx';
export { Boundary, Empty, Loaded, Loading, Problem } from './states.tsx';
