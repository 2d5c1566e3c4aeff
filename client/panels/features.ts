import type { ComponentType } from 'react';
import type { Issue } from '../../shared/commands.ts';
import type { Assignment, Call, Memorial, Step } from '../../shared/memorial.ts';
import type { WaitingApproval } from '../../shared/petitions.ts';
import type { Text } from '../i18n/index.ts';

interface Page<Props> {
  /** Its part of the address. */
  id: string;
  label: Text;
  view: ComponentType<Props>;
}

/** `path` is the rest of the address: `['m1']` at `#/vault/m1`. */
export interface PageProps {
  path: string[];
}

export interface MemorialProps {
  memorial: Memorial;
}

export interface EdictOptionProps {
  /** The body of `POST /api/edicts` so far. */
  draft: Issue;
  change(change: Partial<Issue>): void;
}

export interface StepActionProps extends MemorialProps {
  assignment: Assignment;
  step: Step;
  /** Present when the node is one call of the step. */
  call?: Call;
}

export interface MemorialCard {
  view: ComponentType<MemorialProps>;
  when(memorial: Memorial): boolean;
  /** It stays in view once the edict has ended. Other cards fold away with the working steps. */
  result?: boolean;
}

/** A line of the command palette. */
export interface Command {
  label: string;
  /** Beside the label. It is searched too. */
  hint?: string;
  /** Searched, and not shown. */
  keywords?: string;
  run(): unknown;
}

/** The default export of `client/panels/NAME/feature.ts`. It loads with the shell, so every view in it is `lazy`. */
export interface Feature {
  /** Lower comes first. Defaults to 50. */
  order?: number;
  /** `#/ID`, on a scrolling sheet of paper. `meaning` is the plain word beside the court word. */
  tabs?: (Page<PageProps> & { meaning?: Text })[];
  /** `#/settings/ID` */
  settings?: Page<PageProps>[];
  /** `#/memorials/EDICT/ID`, beside the conversation. */
  memorialTabs?: (Page<MemorialProps & PageProps> & { when?(memorial: Memorial): boolean })[];
  /** A card of the conversation, under the edict. */
  memorialCards?: MemorialCard[];
  /** Fields among the edict box's options. */
  edictOptions?: ComponentType<EdictOptionProps>[];
  /** Panels under the treasury's charts. */
  treasury?: ComponentType<{ days: number }>[];
  /** Buttons in the details of a node of the decision tree. */
  stepActions?: ComponentType<StepActionProps>[];
  /** Buttons beside "Edit the call" in the approval dialog. They are hidden while the call is being edited. */
  approvalActions?: ComponentType<{ approval: WaitingApproval }>[];
  /**
   * Asked each time the palette opens, with the memorial on screen. Tabs and settings are listed without this, and so
   * is any control on the page that has a `data-command` attribute, or stands within `data-commands="HINT"`.
   */
  commands?: ((memorial?: Memorial) => Command[] | Promise<Command[]>)[];
  /** Laid over the scene for as long as no model can answer. */
  firstRun?: { needed(notices: Record<string, unknown>): boolean; view: ComponentType };
}

export const features: Feature[] = Object.values(
  import.meta.glob<Feature>('./*/feature.ts', { eager: true, import: 'default' }),
).sort((a, b) => (a.order ?? 50) - (b.order ?? 50));

type Slot = Exclude<keyof Feature, 'order' | 'firstRun'>;

export function slot<Name extends Slot>(name: Name): NonNullable<Feature[Name]> {
  return features.flatMap((feature): unknown[] => feature[name] ?? []) as NonNullable<Feature[Name]>;
}
