# Attaches the wheel to the release of a tag such as v0.2.0.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  wheel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: .ci/wheel wheels
      - run: pipx install wheels/*.whl && life-judge run cases/ --snapshots snapshots/
      - name: Attach it
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md
          gh release upload "$GITHUB_REF_NAME" wheels/*.whl
