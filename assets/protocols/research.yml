# yaml-language-server: $schema=../protocol.schema.json
name: Research
description: Gathers evidence on a question, follows up what is missing, and writes an answer with its sources.

event_loop:
  starting_event: research.start
  completion_promise: RESEARCH_COMPLETE
  required_events: [research.found]
  max_iterations: 12

core:
  scratchpad: false
tasks:
  enabled: false

hats:
  researcher:
    name: Researcher
    description: Finds evidence on one question.
    official: historian
    triggers: [research.start, research.question]
    publishes: [research.found]
    default_publishes: research.found
    concurrency: 3
    timeout: 900
    instructions: |
      Answer the question in the event from the files, the vault and, where they are not enough, the web. Look for what
      speaks against your answer too. Publish research.found with each finding, its source (a file and line, or an
      address), and what you could not find out.

  synthesizer:
    name: Synthesizer
    description: Weighs the findings, and asks for more or writes the answer.
    official: rites
    triggers: [research.found]
    publishes: [research.question, RESEARCH_COMPLETE]
    aggregate: { mode: wait_for_all, timeout: 900 }
    instructions: |
      Hold the findings against the objective. You will not remember them, so if you need another round, first write
      them with their sources to research-notes.md, and read that file when later findings arrive.
      If a gap would change the answer, publish research.question with one payload for each question, three at most.
      Never ask again what could not be found out.
      Otherwise publish RESEARCH_COMPLETE with the answer: the conclusion first, then the evidence with its sources,
      then what stays uncertain. Write a report file only if the objective asks for one.
