name: thrust-tidy
description: Finds memory bugs and races in CUDA and Thrust code. Needs no GPU.
inputs:
  arguments:
    description: The linter's arguments, one a line. With none, it analyses the whole project.
    default: ""
  releases:
    description: The address under which each tag's release files lie, or "none". By default this action's repository.
    default: ""
  cache:
    description: Whether to keep the programs and the analysis cache between runs.
    default: "true"
runs:
  using: composite
  steps:
    - id: sources
      shell: bash
      env:
        REPOSITORY: ${{ github.action_repository }}
      run: |
        source "$GITHUB_ACTION_PATH/tools/bundle.bash"
        {
          echo "key=$(source_key)"
          echo "repository=${REPOSITORY:+$GITHUB_SERVER_URL/$REPOSITORY}"
          echo "system=${ImageOS:-$RUNNER_OS}"
          echo "run=$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT-$RANDOM"
        } >>"$GITHUB_OUTPUT"
    - id: programs
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/thrust-tidy-programs
        key: thrust-tidy-programs-${{ steps.sources.outputs.system }}-${{ steps.sources.outputs.key }}
    - id: analysis
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/thrust-tidy
        key: thrust-tidy-analysis-${{ steps.sources.outputs.key }}-${{ github.job }}-${{ steps.sources.outputs.run }}
        restore-keys: thrust-tidy-analysis-${{ steps.sources.outputs.key }}-${{ github.job }}-
    - shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        THRUST_TIDY_RELEASES: ${{ inputs.releases }}
        THRUST_TIDY_REPOSITORY: ${{ steps.sources.outputs.repository }}
        XDG_CACHE_HOME: ${{ runner.temp }}
      run: |
        mapfile -t arguments < <(grep . <<<"$ARGUMENTS")
        # GitHub's Ubuntu runners have conda, but not on the PATH.
        PATH=$PATH${CONDA:+:$CONDA/condabin} "$GITHUB_ACTION_PATH/tools/run" --format=github "${arguments[@]}"
    # A gate that fails has done the work too.
    - if: ${{ !cancelled() && inputs.cache == 'true' && steps.programs.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/thrust-tidy-programs
        key: ${{ steps.programs.outputs.cache-primary-key }}
    - if: ${{ !cancelled() && inputs.cache == 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/thrust-tidy
        key: ${{ steps.analysis.outputs.cache-primary-key }}
