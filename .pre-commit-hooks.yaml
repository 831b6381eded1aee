- id: ax-check
  name: ax-check
  description: Checks MCP tools, skills, instruction files and manifests.
  # The installed command: building this repository would need Rust on every contributor's machine.
  entry: npx --no-install ax-check
  language: system
  # Deleting or renaming any file can make a doc stale, so the whole project is checked.
  pass_filenames: false
  always_run: true
