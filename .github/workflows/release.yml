# Attaches the archive and the .deb to a release, for each kind of processor.
name: release
"on":
  release:
    types: [published]

permissions:
  contents: write

jobs:
  attach:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: docker run --rm --volume "$PWD":/source debian:12 /source/scripts/release
      - name: Judge with the archive on Ubuntu 22.04
        run: |
          docker run --rm --volume "$PWD":/source --workdir /source ubuntu:22.04 bash -ec '
            source scripts/packages.sh
            unpack_release build/release/*.tar.gz /opt/grader
            /opt/grader/bin/grader judge maze problems/maze/submissions/accepted/solution.cpp'
      - run: gh release upload "$TAG" build/release/*.tar.gz build/release/*.deb
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
