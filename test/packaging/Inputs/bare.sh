#!/usr/bin/env bash
# bare.sh FOLDER COMMAND...: runs the command where no LLVM or Z3 is installed, and FOLDER is empty.
set -eu
if [[ -z ${IN_NAMESPACE:-} ]]; then
  IN_NAMESPACE=1 exec unshare --map-root-user --mount bash "$0" "$@"
fi
shopt -s nullglob
for folder in "$1" /usr/lib/llvm-* /usr/lib/clang* /usr/include/clang*; do
  mount -t tmpfs none "$folder"
done
for library in /usr/lib/*/lib{LLVM,clang,z3}*.so*; do
  [[ -L $library ]] || mount --bind /dev/null "$library"
done
exec "${@:2}"
