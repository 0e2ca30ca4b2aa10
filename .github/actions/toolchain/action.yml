name: toolchain
description: Makes conda-forge's GCC 16 and CMake 4.4 the defaults, since Debian 12 has neither.
runs:
  using: composite
  steps:
    - run: apt-get update -qq && apt-get install -qq --yes ca-certificates
      shell: bash
    - uses: mamba-org/setup-micromamba@v3
      with:
        init-shell: none
    - run: ci/toolchain
      shell: bash
