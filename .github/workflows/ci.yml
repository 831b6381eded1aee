name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/ax-check
            ~/.cargo/registry
            target
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      - name: Use the runner's Chrome, which its ChromeDriver matches
        run: echo "CHROMIUM=$(command -v google-chrome)" >> "$GITHUB_ENV"
      - name: Install micromamba, through which the tests get Neovim
        uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
