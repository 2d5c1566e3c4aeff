import type { Court } from '../court.ts';
import { delegationHooks } from '../officials/delegation.ts';
import type { Vault } from '../vault/vault.ts';
import { attendantHooks } from './attendants.ts';
import { auditHooks } from './audit.ts';
import { Constitution } from './constitution/constitution.ts';
import { screeningHooks } from './constitution/screen.ts';
import { watchingHooks } from './constitution/watch.ts';
import { gateHooks } from './gate/gate.ts';
import { verdictTool } from './gate/verdict.ts';
import { Scholar } from './lessons/learn.ts';
import { Library } from './lessons/library.ts';
import { installFinish } from './outcome/finish.ts';
import { Personnel } from './personnel.ts';
import { planApprovalHooks } from './plan-approval.ts';
import { addConstitutionRoutes, addMusterRoute, addRecordRoutes, addSettingsRoutes } from './routes.ts';
import { sizingHooks } from './sizing.ts';
import { Tallies } from './tallies.ts';

/** The court's checks on its own work: muster, review gate, constitution, audit and lessons. */
export function installReview(court: Court, vault: Vault): void {
  const { kernel } = court;
  const tallies = new Tallies(court);
  const library = new Library(court, vault);
  const scholar = new Scholar(court, vault, tallies);
  const personnel = new Personnel(court, vault, tallies);
  const constitution = new Constitution(court.home);
  court.onClose(() => constitution.close());

  installFinish(court);
  kernel.addTool(verdictTool);
  kernel.use(screeningHooks(court, constitution));
  kernel.use(watchingHooks(court, constitution));
  kernel.use(planApprovalHooks(court));
  kernel.use(delegationHooks(court));
  kernel.use(attendantHooks(kernel));
  kernel.use(gateHooks(court));
  kernel.use(sizingHooks(court, personnel, library));
  kernel.use(auditHooks(kernel));
  // The audit is committed together with the edict's end, and only where there was something to review.
  kernel.subscribe('lessons', ({ type, edictId, id }) => {
    const memorial = type === 'audit_closed' && edictId !== null ? kernel.memorial(edictId) : undefined;
    return memorial && scholar.learnFrom(memorial, id);
  });

  addMusterRoute(court, personnel, library);
  addSettingsRoutes(court);
  addConstitutionRoutes(court, constitution);
  addRecordRoutes(court, tallies);
}
