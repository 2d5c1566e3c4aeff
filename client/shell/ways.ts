import type { WaitingApproval } from '../../shared/petitions.ts';
import { showWorkOf } from '../panels/archive/Archive.tsx';
import { showPetition, waitingPetitions } from '../panels/petitions/desk.ts';
import type { Ways } from '../scene/doors.ts';
import { courtStore } from '../store/court.ts';
import { addressEdict, beginEdict } from '../store/draft.ts';
import { memorialAddress, openFile } from '../store/files.ts';
import { href, navigate } from '../store/route.ts';

/** Opens the memorial or, if that is open already, the assignment's branch of its tree. */
function work(memorial: string, assignment: string): void {
  const address = memorialAddress(memorial);
  const open = `${location.hash}/`.startsWith(`${href(...address)}/`);
  navigate(...address, ...(open ? ['tree', `${assignment}.0`] : []));
}

/** Opens the dialog or, in a replay, the step that waited. */
function approval(waiting: WaitingApproval): void {
  if (courtStore.getState().replaying) navigate(...memorialAddress(waiting.edictId), 'tree', waiting.call);
  else showPetition(waiting);
}

const inCourt: Ways = {
  vault: () => navigate('vault'),
  treasury: () => navigate('treasury'),
  petitions: () => (waitingPetitions().length > 0 ? showPetition() : navigate('audience')),
  edict: (files, official) => (official ? addressEdict(official, files) : beginEdict({}, files)),
  archive(official) {
    showWorkOf(official);
    navigate();
  },
  work,
  approval,
  memorial: (id) => navigate(...memorialAddress(id)),
  file: openFile,
};

/** Where the palace's doors lead on this page. A replay's file has nothing behind them but its tree and the files that it holds. */
export function waysHere(): Ways {
  const { recording } = courtStore.getState();
  if (!recording?.alone) return inCourt;
  return recording.included.includes('files') ? { work, approval, file: openFile } : { work, approval };
}
