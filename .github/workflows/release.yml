# Publishes to npm and PyPI when a tag such as v1.2.3 is pushed, and attaches the VS Code extension to the GitHub release.
# It needs the repository secret NPM_TOKEN, and to be a trusted publisher on PyPI.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Name the repository, which provenance needs
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - name: Build and pack
        run: npm pack --loglevel=notice
      - name: Test the build that is published
        run: npm test -- node
      - name: Pack the VS Code extension
        run: npm run vsix
      - name: Pack the wheel
        run: npm run wheel
      - name: Publish
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "\${NPM_TOKEN}"
          npm publish ./ax-check-*.tgz --provenance --access public --loglevel=notice
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - name: Make the GitHub release
        run: gh release create "$GITHUB_REF_NAME" ax-check-*.tgz ax-check-*.vsix ax_check-*.whl --generate-notes --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}

  # A job of its own, so that it can be run again after npm has taken the version.
  pypi:
    needs: publish
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: pypi
    permissions:
      contents: read
      id-token: write
    steps:
      - run: gh release download "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --pattern '*.whl' --dir dist
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: pypa/gh-action-pypi-publish@release/v1
