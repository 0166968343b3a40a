name: thrust-tidy
description: Finds host/device memory misuse in CUDA and Thrust code. Needs no GPU.
inputs:
  arguments:
    description: The linter's arguments, one a line. With none, it analyses the whole project.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        mapfile -t arguments < <(grep . <<<"$ARGUMENTS")
        # GitHub's Ubuntu runners have conda, but not on the PATH.
        PATH=$PATH${CONDA:+:$CONDA/condabin} "$GITHUB_ACTION_PATH/tools/run" --format=github "${arguments[@]}"
