# Runs tests/node on Windows and macOS. The package is the same on every system, so it is built once, on Linux.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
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
          key: build-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      - run: npm run build
      - name: Pack the build, since an artifact keeps no file modes
        run: tar -cf build.tar dist target/glue
      - uses: actions/upload-artifact@v4
        with:
          name: build
          path: build.tar
          retention-days: 1

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: build
      - run: tar -xf build.tar && rm build.tar
      - run: npm ci --ignore-scripts --loglevel=error
      - name: Use the runner's Chrome
        if: runner.os == 'Windows'
        run: echo "CHROMIUM=$PROGRAMFILES/Google/Chrome/Application/chrome.exe" >> "$GITHUB_ENV"
      - name: Install Neovim
        if: runner.os == 'macOS'
        run: brew install neovim
      - name: Test, through npm, which tells the tests where its own script is
        run: npm exec --loglevel=error --call "node --test --test-reporter=spec tests/node"
