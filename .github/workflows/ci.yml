name: ci
on: [push, pull_request]
permissions:
  contents: read

jobs:
  goldens:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/toolchain
      - run: ci/goldens test --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: quadproof-out
          overwrite: true
          retention-days: 1

  # Download "quadproof-out" to read report.html, or to give it to `quadproof accept`.
  report:
    needs: goldens
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/toolchain
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - run: ci/goldens report shards
      - name: Post the job summary
        if: ${{ !cancelled() && hashFiles('quadproof-out/summary.md') != '' }}
        run: cat quadproof-out/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: quadproof-out
          path: quadproof-out
          overwrite: true

  tests:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/toolchain
      - run: ci/test

  conformance:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/toolchain
      - run: ci/test -C Exhaustive -L exhaustive

  sanitizers:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/toolchain
      - run: ci/sanitize
      - run: ci/fuzz
