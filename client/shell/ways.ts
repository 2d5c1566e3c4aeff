import { showWorkOf } from '../panels/archive/Archive.tsx';
import { showPetition } from '../panels/petitions/desk.ts';
import type { Ways } from '../scene/doors.ts';
import { addressEdict, beginEdict } from '../store/draft.ts';
import { openFile } from '../store/files.ts';
import { navigate } from '../store/route.ts';

/** Where the palace's doors lead on this page. */
export const ways: Ways = {
  vault: () => navigate('vault'),
  treasury: () => navigate('treasury'),
  petitions: () => showPetition(),
  edict: (files, official) => (official ? addressEdict(official, files) : beginEdict({}, files)),
  archive(official) {
    showWorkOf(official);
    navigate();
  },
  memorial: (id) => navigate('memorials', id),
  file: openFile,
};
