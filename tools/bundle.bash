# shellcheck shell=bash
# A bundle is an installed tree that brings its LLVM along. A release is one, and so is a build that tools/run keeps.
# shellcheck source=tools/setup.bash
source "$(dirname "${BASH_SOURCE[0]}")/setup.bash"

version=$(sed -n 's/^project(.* VERSION \([0-9.]*\) .*/\1/p' "$root/CMakeLists.txt")
# shellcheck disable=SC2034
archive_name=thrust-tidy-$version-linux-$(uname -m)
bundled_llvm=lib/thrust-tidy/llvm

# Prints a digest of all that the programs are made from.
source_key() (
  cd "$root" && find CMakeLists.txt checks cmake docs/checks lib packaging tools -type f -print0 | LC_ALL=C sort -z |
    xargs -0 sha256sum | cat - <(uname -m) | sha256sum | cut -c 1-24
)

# Prints the web address of the repository that this checkout comes from, if it has one.
repository_url() {
  local remote=${THRUST_TIDY_REPOSITORY:-}
  # In a hook or in a copy under another project, git by itself would answer for that project.
  [[ -n $remote ]] || remote=$(git --git-dir="$root/.git" config --get remote.origin.url 2>/dev/null)
  remote=${remote%/}
  sed -nE -e 's#^(https?://)([^/]*@)?#\1#p; t' -e 's#^ssh://([^/]*@)?([^/:]+)(:[0-9]+)?#https://\2#p; t' \
    -e 's#^[^/:]+@([^/:]+):#https://\1/#p' <<<"${remote%.git}"
}

# bundle BUILD LLVM_PREFIX DESTINATION
bundle() {
  local own=$3/$bundled_llvm program name path
  cmake --install "$1" --prefix "$3" --strip >/dev/null &&
    mkdir -p "$own/bin" "$own/lib/clang/$llvm_version" &&
    cp -RL "$2/lib/clang/$llvm_version/include" "$own/lib/clang/$llvm_version" || return
  for program in clang-tidy clang-apply-replacements run-clang-tidy; do
    [[ ! -e $2/bin/$program ]] || cp -L "$2/bin/$program" "$own/bin" || return
  done
  [[ ! -e $own/bin/run-clang-tidy ]] || sed -i '1s|.*|#!/usr/bin/env python3|' "$own/bin/run-clang-tidy"
  # The C library stays the system's.
  while read -r name path; do
    [[ $name =~ ^lib(c|m|dl|rt|pthread|util|resolv)\.so || -e $own/lib/$name ]] || cp -L "$path" "$own/lib/$name" || return
  done < <(ldd "$1"/bin/* "$(readlink -f "$2/bin/clang-tidy")" | awk '$2 == "=>" && $1 !~ /\// { print $1, $3 }')
}
