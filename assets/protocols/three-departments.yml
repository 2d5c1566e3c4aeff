# yaml-language-server: $schema=../protocol.schema.json
name: Three departments
description: The Secretariat drafts, the Chancellery may veto, and State Affairs dispatches the parts to work in parallel.

event_loop:
  starting_event: decree.start
  completion_promise: DECREE_FULFILLED
  cancellation_promise: DECREE_WITHDRAWN
  required_events: [draft.approved, order.done]
  max_iterations: 20

core:
  scratchpad: false
tasks:
  enabled: false

hats:
  secretariat:
    name: Secretariat 中书省
    description: Drafts the decree, which is a plan of parts.
    official: rites
    triggers: [decree.start, draft.vetoed]
    publishes: [draft.ready, DECREE_WITHDRAWN]
    disallowed_tools: [write_file, edit_file, delete_file]
    max_activations: 3
    instructions: |
      Read what you must, and draft a decree: the parts of the work, and for each its inputs, the file that it yields
      and how to tell that it is done. Publish draft.ready with the whole draft.
      After a veto, answer each objection in a new draft. If the objective cannot be met, or only by doing harm,
      publish DECREE_WITHDRAWN and say why.

  chancellery:
    name: Chancellery 门下省
    description: Approves the draft, or sends it back.
    official: censor
    triggers: [draft.ready]
    publishes: [draft.approved, draft.vetoed]
    instructions: |
      Veto a draft that misses part of the objective, goes beyond it, rests on files that are not there, or risks what
      cannot be undone. Wording is no ground for a veto.
      Publish draft.approved with the whole draft, or draft.vetoed with the draft and your numbered objections.

  state_affairs:
    name: State Affairs 尚书省
    description: Dispatches the approved parts, and reports when they are done.
    official: chancellor
    triggers: [draft.approved, order.done]
    publishes: [order.issued, DECREE_FULFILLED]
    aggregate: { mode: wait_for_all, timeout: 1800 }
    instructions: |
      On draft.approved, publish order.issued with one payload for each order. Orders run at the same time, so parts
      that depend on each other or touch the same file go into one order. Each order must be complete in itself.
      On order.done, look at the files. Issue new orders for what is missing, or publish DECREE_FULFILLED with your
      report to the user.

  ministry:
    name: Ministry 六部
    description: Carries out one order.
    triggers: [order.issued]
    publishes: [order.done]
    default_publishes: order.done
    concurrency: 6
    timeout: 1800
    instructions: |
      Carry out the order in the event, and touch no file that it does not call for: others work beside you.
      Publish order.done with the order in one line, the files written, and anything left undone.
