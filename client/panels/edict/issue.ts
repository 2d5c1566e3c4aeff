import { api } from '../../store/api.ts';
import { sendAttached } from '../../store/attachments.ts';
import { EDICT_BOX, typedSince, unsent } from '../../store/draft.ts';
import { currentProject } from '../../store/projects.ts';
import { navigate } from '../../store/route.ts';

/** Files go up only now, since they are put in the workspace and that can change until the edict is issued. */
export async function issue(): Promise<void> {
  const { edict } = unsent.getState();
  const workspace = edict.workspace || currentProject();
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const { id } = await sendAttached(EDICT_BOX, { text: edict.text, workspace }, (attachments) =>
    api('issueEdict', { body: { ...edict, workspace, timeZone, attachments } }),
  );
  const text = typedSince(edict.text, unsent.getState().edict.text);
  unsent.setState({ edict: { text } });
  // Someone who is already writing the next edict stays with it.
  if (!text) navigate('memorials', id);
}
