# yaml-language-server: $schema=../protocol.schema.json
name: Code
description: Plans a change, builds it step by step, and has each step and the whole checked by fresh eyes.

event_loop:
  starting_event: code.start
  completion_promise: CODE_COMPLETE
  required_events: [step.accepted]
  max_iterations: 40

events:
  CODE_COMPLETE:
    gate: { command: $PROJECT_TESTS }

core:
  scratchpad: false
  guardrails:
    - Change no more than the objective needs, in the style of the code around it.
    - Report a command's result only if you ran it in this turn.

hats:
  planner:
    name: Planner
    description: Cuts the objective into steps that can each be checked.
    official: chancellor
    triggers: [code.start, step.blocked]
    publishes: [step.ready, human.interact]
    max_activations: 4
    instructions: |
      Read enough of the code to plan, and change nothing. Cut the objective into as few steps as it needs; a small
      change is one step. Add each with `ralph tools task add "TITLE" -d "FILES, AND HOW TO TELL THAT IT WORKS"`,
      then publish step.ready with the first task's id and description.
      After step.blocked, find another way, and close the task that a new one replaces.

  builder:
    name: Builder
    description: Builds one step, with its test.
    official: works
    triggers: [step.ready, step.rejected]
    publishes: [step.built, step.blocked]
    default_publishes: step.built
    instructions: |
      Build the one task that the event names. Where the project has tests, write one that fails first, then make it
      pass. After step.rejected, put right each fault listed.
      Publish step.built with the task's id, the files changed and the command that shows it works. If it cannot be
      done as planned, publish step.blocked with the id and the reason.

  critic:
    name: Critic
    description: Looks for what is wrong with the step just built.
    official: justice
    triggers: [step.built]
    publishes: [step.accepted, step.rejected]
    disallowed_tools: [write_file, edit_file]
    instructions: |
      Read the task with `ralph tools task show ID`, then the changed files. Run the check yourself, and try one input
      that the builder did not think of. Matters of taste are no reason to reject.
      If the step is right, close its task and publish step.accepted with the id and what you saw. If not, publish
      step.rejected with the id and each fault: where it is, and how to bring it about.

  finalizer:
    name: Finalizer
    description: Starts the next step, or judges the whole against the objective.
    official: censor
    triggers: [step.accepted]
    publishes: [step.ready, CODE_COMPLETE]
    instructions: |
      If a task is still open, publish step.ready with the first one's id and description.
      Otherwise hold the files against every part of the objective. For what is missing, add a task and publish
      step.ready. If nothing is, publish CODE_COMPLETE and tell the user what changed and how it was checked.
      The court then runs the project's tests. If they fail, add a task for that and publish step.ready.
