import { showWorkOf } from '../panels/archive/Archive.tsx';
import { showPetition } from '../panels/petitions/desk.ts';
import type { Ways } from '../scene/doors.ts';
import { courtStore } from '../store/court.ts';
import { addressEdict, beginEdict } from '../store/draft.ts';
import { memorialAddress, openFile } from '../store/files.ts';
import { navigate } from '../store/route.ts';

const inCourt: Ways = {
  vault: () => navigate('vault'),
  treasury: () => navigate('treasury'),
  petitions: () => showPetition(),
  edict: (files, official) => (official ? addressEdict(official, files) : beginEdict({}, files)),
  archive(official) {
    showWorkOf(official);
    navigate();
  },
  memorial: (id) => navigate(...memorialAddress(id)),
  file: openFile,
};

/** Where the palace's doors lead on this page. A replay's file has nothing behind them but the files that it holds. */
export function waysHere(): Ways {
  const { recording } = courtStore.getState();
  if (!recording?.alone) return inCourt;
  return recording.included.includes('files') ? { file: openFile } : {};
}
