name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Check the tag against the version
        run: |
          grep -qF "project(thrust-tidy VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - name: Build the archive and the packages
        run: PATH=$PATH:$CONDA/condabin tools/release
      - name: Publish them
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes build/release/dist/*
