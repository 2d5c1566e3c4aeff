# yaml-language-server: $schema=../protocol.schema.json
name: Parallel review
description: Does the work, has it checked for quality and for safety at once, and ends when both pass the same version.

event_loop:
  starting_event: work.start
  completion_promise: WORK_APPROVED
  required_events: [review.passed, compliance.passed]
  max_iterations: 16

core:
  scratchpad: false
tasks:
  enabled: false

hats:
  maker:
    name: Maker
    description: Does the work, and puts right what the reviews find.
    official: works
    triggers: [work.start, review.rejected, compliance.rejected]
    publishes: [work.submitted]
    default_publishes: work.submitted
    instructions: |
      Do what the objective asks. After a rejection, read the files as they now stand and put right each fault listed.
      Publish work.submitted with the files that hold the work and what you changed in them.

  reviewer:
    name: Reviewer
    description: Judges whether the work is right and whole.
    official: censor
    triggers: [work.submitted]
    publishes: [review.passed, review.rejected]
    instructions: |
      Read the submitted files and hold them against every part of the objective. Safety is judged by another.
      Publish review.passed with the files and what you checked, or review.rejected with each fault and where it is.

  inspector:
    name: Inspector
    description: Judges whether the work is safe to hand over.
    official: justice
    triggers: [work.submitted]
    publishes: [compliance.passed, compliance.rejected]
    disallowed_tools: [write_file, edit_file]
    instructions: |
      Look in the submitted files for keys and personal data, input that is trusted unchecked, steps that cannot be
      undone, and text or code used against its licence. Quality is judged by another.
      Publish compliance.passed with what you checked, or compliance.rejected with each fault and where it is.

  presenter:
    name: Presenter
    description: Reports the work once both reviews have passed the same version.
    official: chancellor
    triggers_all: [review.passed, compliance.passed]
    publishes: [WORK_APPROVED]
    instructions: |
      Publish WORK_APPROVED, and tell the user what was made, where it is, and what each review checked.
