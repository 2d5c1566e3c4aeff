import { CLERK } from '../../shared/officials.ts';
import { type WaitingApproval, waitingApprovals } from '../../shared/petitions.ts';
import type { Figure } from '../../shared/presence.ts';
import { type Area, AXIS, cornerOf, PAVILION, PAVILIONS, type PavilionId, type Point } from '../art/plan.ts';
import { figureName, officeName, officialName } from '../i18n/words.ts';
import type { CourtState } from '../store/court.ts';
import type { Display } from './display.ts';
import { DRAFT_AREA, fileName, laidOut, PAGODA_AREA, SCREEN_AREA } from './exhibits.ts';
import { areaAt, contains } from './layout.ts';
import { CLERK_DESKS, OFFICE_SPOTS, type Spot } from './spots.ts';
import { FINGER_TARGET, grown } from './targets.ts';
import { t } from './words.ts';

/** Where the palace's doors lead. A door whose way is not given is only scenery. */
export interface Ways {
  vault?(): void;
  treasury?(): void;
  /** What waits for the emperor. */
  petitions?(): void;
  /** One approval that waits on the stage, which may be that of a replay. */
  approval?(waiting: WaitingApproval): void;
  /** The edict box, with files to attach and an official to address. */
  edict?(files?: File[], official?: string): void;
  /** The memorials in which an official has had a part. */
  archive?(official: string): void;
  /** An assignment that is open. */
  work?(memorial: string, assignment: string): void;
  memorial?(id: string): void;
  file?(memorial: string, path: string): void;
}

/** A part of the palace, and what would come of choosing it. */
export interface Hint {
  area: Area;
  name: string;
  action: string;
}

export interface Door extends Hint {
  id: string;
  /** Who gets a file that is dropped here. */
  official?: string;
  enter(): void;
}

export const THRONE_AREA = areaAt({ x: AXIS, y: 86 }, { width: 72, height: 46 });

const roomOf = (id: PavilionId): Area => ({
  ...cornerOf(PAVILIONS[id]),
  width: PAVILION.width,
  height: PAVILION.height,
});
const deskAt = ({ x, y }: Spot, width = 46): Area => areaAt({ x, y: y + 19 }, { width, height: 28 });

/** A ministry is one large door to its work, unless the room leads elsewhere. */
const WORK_AREAS: [official: string, Area][] = [
  ['chancellor', deskAt(OFFICE_SPOTS.chancellor.desk)],
  ['censor', deskAt(OFFICE_SPOTS.censor.desk)],
  ['revenue', deskAt(OFFICE_SPOTS.revenue.desk)],
  ['historian', deskAt(OFFICE_SPOTS.historian.desk)],
  ...(['war', 'rites', 'justice', 'personnel', 'works'] as const).map((id): [string, Area] => [id, roomOf(id)]),
];

type Plan = Omit<Door, 'enter'> & { enter?: () => void };

function workDoor(id: string, area: Area, figure: Figure, { work, archive }: Ways): Plan {
  const { official, duties } = figure;
  const door = { id, area, name: figureName(figure), official: official === CLERK ? undefined : official };
  const [duty] = duties;
  return duty
    ? { ...door, action: t('presentWork'), enter: work && (() => work(duty.edictId, duty.assignment)) }
    : { ...door, action: t('pastWork'), enter: archive && (() => archive(official)) };
}

function displayDoors(
  { delivery, drafts: [draft], servers: [server], browsing }: Display,
  scale: number,
  { file, approval, memorial }: Ways,
): Plan[] {
  // What lies by itself on the carpet takes the room beside it and under it, where its name is.
  const onCarpet = (area: Area): Area => ({ ...grown(area, FINGER_TARGET / scale), y: area.y });
  const toEdict = (id: 'server' | 'browser', area: Area, edictId: string | undefined): Plan[] =>
    edictId && memorial ? [{ id, area, name: t(id), action: t('itsMemorial'), enter: () => memorial(edictId) }] : [];
  return [
    ...laidOut(delivery, scale).map(({ path, area }, index, { length }) => ({
      id: `file ${index}`,
      area: length === 1 ? onCarpet(area) : area,
      name: fileName(path),
      action: t('openFile'),
      enter: file && delivery && (() => file(delivery.edictId, path)),
    })),
    {
      id: 'draft',
      area: onCarpet(DRAFT_AREA),
      name: t('draft'),
      action: t('openDraft'),
      enter: approval && draft && (() => approval(draft)),
    },
    ...toEdict('browser', SCREEN_AREA, browsing),
    ...toEdict('server', PAGODA_AREA, server?.edictId),
  ];
}

/** In a replay, the jail leads to what its prisoner waited for. */
function jailDoor({ stage, replaying, approvals, questions }: CourtState, { approval, petitions }: Ways): Plan {
  const door = { id: 'jail', area: roomOf('jail'), name: t('jail') };
  const [waited] = replaying ? waitingApprovals(Object.values(stage.memorials)) : [];
  return waited
    ? { ...door, action: t('waitedFor'), enter: approval && (() => approval(waited)) }
    : { ...door, action: t('petitions', { n: approvals.length + questions.length }), enter: petitions };
}

/** Every door there is now, in the order of the Tab key. `seated` tells who has a spot. */
export function doorsOf(
  state: CourtState,
  display: Display,
  scale: number,
  seated: (spot: Spot) => Figure | undefined,
  ways: Ways,
): Door[] {
  const { edict } = ways;
  const plans: Plan[] = [
    { id: 'throne', area: THRONE_AREA, name: t('throne'), action: t('newEdict'), enter: edict && (() => edict()) },
    ...displayDoors(display, scale, ways),
    {
      id: 'treasury',
      area: roomOf('revenue'),
      name: officeName('revenue'),
      action: t('treasury'),
      official: 'revenue',
      enter: ways.treasury,
    },
    {
      id: 'vault',
      area: roomOf('library'),
      name: t('library'),
      action: t('vault'),
      official: 'historian',
      enter: ways.vault,
    },
    jailDoor(state, ways),
    ...WORK_AREAS.flatMap(([official, area]) => {
      const figure = state.stage.figures.find(({ id }) => id === official);
      return figure ? workDoor(official, area, figure, ways) : [];
    }),
    ...CLERK_DESKS.flatMap((spot, index) => {
      const figure = seated(spot);
      return figure ? workDoor(`desk ${index}`, deskAt(spot, 34), figure, ways) : [];
    }),
  ];
  return plans.filter((plan): plan is Door => plan.enter !== undefined);
}

/** A desk lies in a room and comes after it, so the last door at a point is the one that is meant. None is smaller than `side`. */
export const doorAt = (doors: readonly Door[], point: Point, side: number): Door | undefined =>
  doors.findLast(({ area }) => contains(grown(area, side), point));

/** What would become of files that are dropped on an official's body or place, or on nobody's. */
export function dropHint(target?: { area: Area; official: string }): Hint {
  return target
    ? { area: target.area, name: officialName(target.official), action: t('dropFor') }
    : { area: THRONE_AREA, name: t('throne'), action: t('drop') };
}
