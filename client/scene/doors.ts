import { CLERK } from '../../shared/officials.ts';
import type { Figure } from '../../shared/presence.ts';
import { type Area, AXIS, cornerOf, PAVILION, PAVILIONS, type PavilionId, type Point } from '../art/plan.ts';
import { figureName, officeName, officialName } from '../i18n/words.ts';
import type { CourtState } from '../store/court.ts';
import type { Display } from './display.ts';
import { fileName, laidOut, PAGODA_AREA, SCREEN_AREA } from './exhibits.ts';
import { areaAt, contains } from './layout.ts';
import { CLERK_DESKS, OFFICE_SPOTS, type Spot } from './spots.ts';
import { t } from './words.ts';

/** Where the palace's doors lead. A door whose way is not given is only scenery. */
export interface Ways {
  vault?(): void;
  treasury?(): void;
  /** What waits for the emperor. */
  petitions?(): void;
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

function displayDoors({ delivery, servers: [server], browsing }: Display, { file, memorial }: Ways): Plan[] {
  const toEdict = (id: 'server' | 'browser', area: Area, edictId: string | undefined): Plan[] =>
    edictId && memorial ? [{ id, area, name: t(id), action: t('itsMemorial'), enter: () => memorial(edictId) }] : [];
  return [
    ...laidOut(delivery).map(({ path, area }, index) => ({
      id: `file ${index}`,
      area,
      name: fileName(path),
      action: t('openFile'),
      enter: file && delivery && (() => file(delivery.edictId, path)),
    })),
    ...toEdict('browser', SCREEN_AREA, browsing),
    ...toEdict('server', PAGODA_AREA, server?.edictId),
  ];
}

/** Every door there is now, in the order of the Tab key. `seated` tells who has a spot. */
export function doorsOf(
  { stage, approvals, questions }: CourtState,
  display: Display,
  seated: (spot: Spot) => Figure | undefined,
  ways: Ways,
): Door[] {
  const { edict } = ways;
  const n = approvals.length + questions.length;
  const plans: Plan[] = [
    { id: 'throne', area: THRONE_AREA, name: t('throne'), action: t('newEdict'), enter: edict && (() => edict()) },
    ...displayDoors(display, ways),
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
    { id: 'jail', area: roomOf('jail'), name: t('jail'), action: t('petitions', { n }), enter: ways.petitions },
    ...WORK_AREAS.flatMap(([official, area]) => {
      const figure = stage.figures.find(({ id }) => id === official);
      return figure ? workDoor(official, area, figure, ways) : [];
    }),
    ...CLERK_DESKS.flatMap((spot, index) => {
      const figure = seated(spot);
      return figure ? workDoor(`desk ${index}`, deskAt(spot, 34), figure, ways) : [];
    }),
  ];
  return plans.filter((plan): plan is Door => plan.enter !== undefined);
}

/** A desk lies in a room and comes after it, so the last door at a point is the one that is meant. */
export const doorAt = (doors: readonly Door[], point: Point): Door | undefined =>
  doors.findLast(({ area }) => contains(area, point));

/** What would become of files that are dropped on an official's body or place, or on nobody's. */
export function dropHint(target?: { area: Area; official: string }): Hint {
  return target
    ? { area: target.area, name: officialName(target.official), action: t('dropFor') }
    : { area: THRONE_AREA, name: t('throne'), action: t('drop') };
}
