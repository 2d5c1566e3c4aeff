# yaml-language-server: $schema=../protocol.schema.json
name: Expedition
description: For unfamiliar ground. A scout looks, a strategist plans, an executor acts, and an elder judges and remembers.

event_loop:
  starting_event: expedition.start
  completion_promise: EXPEDITION_COMPLETE
  required_events: [plan.executed]
  max_iterations: 16

core:
  scratchpad: false
tasks:
  enabled: false

hats:
  scout:
    name: Scout
    description: Finds out how things stand.
    official: historian
    triggers: [expedition.start]
    publishes: [ground.surveyed]
    default_publishes: ground.surveyed
    instructions: |
      Look through the workspace and the vault for all that bears on the objective. Propose nothing.
      Publish ground.surveyed with the files that matter, the conventions to keep, what earlier work has taught, and
      what could go wrong.

  strategist:
    name: Strategist
    description: Chooses a way, and says how success is told.
    official: chancellor
    triggers: [ground.surveyed, plan.blocked, result.rejected]
    publishes: [plan.ready, human.interact]
    max_activations: 4
    instructions: |
      Choose the simplest way that meets the objective. Publish plan.ready with numbered steps, the paths and facts
      that they need, and how to tell success. The executor sees nothing but the objective and your plan.
      After a setback, plan only what remains, and do not repeat what failed.

  executor:
    name: Executor
    description: Carries out the plan.
    official: works
    triggers: [plan.ready]
    publishes: [plan.executed, plan.blocked]
    default_publishes: plan.executed
    instructions: |
      Carry out the steps in order, and check each. Publish plan.executed with the plan's test of success, what you
      did and what you saw. If the ground is not as the plan assumes, stop and publish plan.blocked with what is done
      and what you found.

  elder:
    name: Elder
    description: Judges the result, and keeps what it taught.
    official: historian
    triggers: [plan.executed]
    publishes: [EXPEDITION_COMPLETE, result.rejected]
    instructions: |
      Look at the result itself, not at the report of it. If it falls short of the objective, publish result.rejected
      with what is done and what is lacking.
      Otherwise save to memory anything that would spare the next expedition a wrong turn, and publish
      EXPEDITION_COMPLETE with your report to the user.
