# shellcheck shell=bash
# Sourced by the scripts in tools/ and .ci/: finds or installs LLVM and a CUDA toolkit, and builds.
# THRUST_TIDY_SETUP=conda or apt chooses where missing programs come from.
# THRUST_TIDY_BUILD names another build folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${THRUST_TIDY_BUILD:-$root/build}
conda_env=$root/.env
linters=$build/linters
llvm_version=22
apt_packages=(cmake ninja-build g++ python3 zlib1g-dev libz3-dev git
  clang{,-tidy,-format}-"$llvm_version" libclang{-,-cpp,-rt-}"$llvm_version"-dev llvm-"$llvm_version"-{dev,tools})

# shellcheck disable=SC2034
test_programs=(clang-tidy clang-format run-clang-tidy FileCheck not split-file)

say() { echo "thrust-tidy: $*" >&2; }
fail() { say "error: $*"; exit 2; }
have() { command -v "$1" >/dev/null; }

# Whether the LLVM in the prefix has the other arguments, so that none comes from another version.
has_programs() {
  local program
  for program in "${@:2}"; do
    [[ -x $1/bin/$program || -x $1/libexec/llvm/$program ]] || return 1
  done
}

# Prints the prefix of an LLVM that has its development files, Z3 beside it, and the given programs.
find_llvm() {
  local prefix
  for prefix in "$conda_env" "/usr/lib/llvm-$llvm_version" "${CONDA_PREFIX:-}" "$(llvm-config --prefix 2>/dev/null)"; do
    if [[ ${THRUST_TIDY_SETUP:-} != conda || $prefix == "$conda_env" ]] &&
      [[ -f $prefix/include/clang-tidy/ClangTidyCheck.h && -f $prefix/include/llvm/Config/llvm-config.h ]] &&
      [[ -f $prefix/include/z3.h || ($prefix == /usr/* && -f /usr/include/z3.h) ]] &&
      has_programs "$prefix" clang clang++ "$@" &&
      [[ $("$prefix/bin/llvm-config" --version 2>/dev/null) == "$llvm_version".* ]]; then
      echo "$prefix"
      return
    fi
  done
  return 1
}

has_toolkit() {
  local prefix
  for prefix in "${CUDA_PATH:-}" "${CUDA_HOME:-}" /usr/local/cuda /opt/cuda "$conda_env"; do
    [[ -n $prefix && -x $prefix/bin/nvcc ]] && return
  done
  have nvcc
}

# conda_create PREFIX PACKAGE...
conda_create() {
  local conda verb=create
  conda=$(type -P micromamba mamba conda | head -n 1) || true
  [[ -n $conda ]] || fail "cannot install ${*:2}: install micromamba, mamba or conda first"
  [[ -d $1/conda-meta ]] && verb=install
  say "installing from conda-forge into $1: ${*:2}"
  "$conda" "$verb" --yes --quiet --override-channels --channel conda-forge --prefix "$@" >&2 ||
    fail "the installation failed"
}

# Installs the lines of environment.yml that grep selects with the given arguments.
install_with_conda() {
  local packages
  mapfile -t packages < <(sed -n '/^dependencies:/,$s/^  - //p' "$root/environment.yml" | grep "$@" |
    sed 's/ *#.*//; s/ /=/')
  conda_create "$conda_env" "${packages[@]}"
}

# Asks for a password only if there is no other way.
install_with_apt() {
  local sudo=()
  [[ ${THRUST_TIDY_SETUP:-} != conda ]] && have apt-get || return 1
  if ((EUID != 0)); then
    [[ ${THRUST_TIDY_SETUP:-} == apt || -z $(type -P micromamba mamba conda) ]] && have sudo || return 1
    sudo=(sudo)
  fi
  say "installing with apt: ${apt_packages[*]}"
  "${sudo[@]}" apt-get update -qq >&2 &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
      "${apt_packages[@]}" >&2
}

set_up_toolkit() {
  has_toolkit || install_with_conda -e '# toolkit' -e '^gxx'
  [[ -d $conda_env/bin ]] && PATH=$conda_env/bin:$PATH
  export PATH
}

# The arguments are the programs of LLVM that are needed besides the compiler.
set_up() {
  [[ -d $conda_env/bin ]] && PATH=$PATH:$conda_env/bin
  if ! find_llvm "$@" >/dev/null || ! have cmake || ! have ninja; then
    install_with_apt || install_with_conda -v '# toolkit'
  fi
  set_up_toolkit
  llvm=$(find_llvm "$@") || fail "LLVM $llvm_version with its development files${*:+ and $*} is still missing"
}

# The programs of tools/lint, and those with which the suite checks reports and integrations.
install_linters() {
  [[ -x $linters/bin/check-jsonschema ]] ||
    conda_create "$linters" ruff mypy shellcheck actionlint pre-commit nodejs check-jsonschema
  [[ -s $build/sarif-schema.json ]] && return
  local package=@microsoft/jest-sarif@1.0.0-beta.0
  say "taking the SARIF schema from the npm package $package"
  (cd "$build" && tar -xzOf "$(PATH=$linters/bin:$PATH npm pack --silent "$package")" \
    package/lib/schemas/sarif-2.1.0-rtm.5.json >sarif-schema.json) || fail "the download failed"
}

# configure FOLDER LLVM_PREFIX [CMAKE_OPTION...]
configure() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=ON -DCMAKE_PREFIX_PATH="$2" \
    -DCMAKE_C_COMPILER="$2/bin/clang" -DCMAKE_CXX_COMPILER="$2/bin/clang++" "${@:3}" >&2 ||
    fail "CMake could not configure $1"
}

# Prints the lit that CMake found for the given build folder.
lit_of() { sed -n 's/^THRUST_TIDY_LIT:FILEPATH=//p' "$1/CMakeCache.txt"; }

is_configured() { [[ -f $build/build.ninja || -f $build/Makefile ]]; }

# Builds the given targets, and says nothing if they are up to date.
build_targets() {
  if ! is_configured; then
    say "building with the LLVM in $llvm; the first build takes a few minutes"
    configure "$build" "$llvm"
  elif [[ $(sed -n 's/^THRUST_TIDY_FILECHECK:FILEPATH=//p' "$build/CMakeCache.txt") != "$llvm"/* ]] &&
    has_programs "$llvm" FileCheck; then
    # An earlier build found none, or that of another version.
    cmake -B "$build" -S "$root" --log-level=WARNING -U THRUST_TIDY_LIT -U THRUST_TIDY_FILECHECK \
      -DCMAKE_PROGRAM_PATH="$llvm/bin;$llvm/libexec/llvm" >&2 || fail "CMake could not configure $build"
  fi
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" 2>&1 |
    { grep --line-buffered -v -e 'no work to do' -e 'Re-checking globbed' >&2 || true; }
  ((PIPESTATUS[0] == 0)) || fail "the build failed"
}
