# The built-in rules. Add your own in constitution.yaml in the data folder; there, a rule with one of these ids takes
# its place, and `action: off` drops it. An `approve` rule asks even where you have chosen "always allow".
rules:
  - id: own-rules
    when:
      command: 'constitution\.ya?ml'
    action: approve
    message: This command names the constitution, which only you may change.

  - id: lost-history
    when:
      command: '\bgit\b[^\n;&|]{0,200}\b(push\b[^\n;&|]{0,200}\s(--force|-f\b|--delete|\+\w)|reset\s+--hard|clean\s+-\w*f)'
    action: approve
    message: This command throws away work in version control.

  - id: publishing
    when:
      command: '\b((npm|pnpm|yarn|cargo|poetry|uv)\s+publish|twine\s+upload|docker\s+push|terraform\s+(apply|destroy))\b'
    action: approve
    message: This command changes something outside the workspace, and cannot be undone from here.

  - id: many-deletions
    when:
      tool: delete_file
      count: 50
    action: approve
    message: This edict has already deleted 50 files.

  - id: deleted-tests
    when:
      tool: delete_file
      path: ["*.test.*", "*.spec.*", "test_*.py", "*_test.go"]
    action: warn
    message: An official asked to delete a test. Make sure that no check passes only because it is gone.

  - id: failing-model
    when:
      event: model_failed
      count: 20
    action: warn
    message: More than 20 model calls of this edict have failed. Look at the provider's limits.
