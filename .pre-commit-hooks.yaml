# Both run the installed command: building this repository would need Rust on every contributor's machine.
# Neither takes file names, since a change to any file can make another one stale.

- id: ax-check
  name: ax-check
  description: Checks MCP tools, skills, instruction files and manifests.
  entry: npx --no-install ax-check
  language: system
  always_run: true
  pass_filenames: false

- id: ax-check-staged
  name: ax-check
  description: Reports what a commit breaks in MCP tools, skills, instruction files and manifests.
  entry: npx --no-install ax-check --staged
  language: system
  always_run: true
  pass_filenames: false
  stages: [pre-commit]
