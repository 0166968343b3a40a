# tools/release runs this recipe on the programs that it has built.
context:
  llvm: ${{ env.get("RELEASE_LLVM") }}
  llvm_series: ${{ (llvm | split("."))[:2] | join(".") }}
  z3_series: ${{ (env.get("RELEASE_Z3") | split("."))[:2] | join(".") }}

package:
  name: thrust-tidy
  version: ${{ env.get("RELEASE_VERSION") }}

build:
  # The environment's own LLVM stands in for the one that the archive brings.
  script: |
    tar -C '${{ env.get("RELEASE_TREE") }}' --exclude=./lib/thrust-tidy -c . | tar -C "$PREFIX" -x
    mkdir -p "$PREFIX/lib/thrust-tidy/llvm/lib"
    ln -s ../../../bin "$PREFIX/lib/thrust-tidy/llvm/bin"
    ln -s ../../../clang "$PREFIX/lib/thrust-tidy/llvm/lib/clang"
    cp "$PREFIX/share/doc/thrust-tidy/copyright" .
  dynamic_linking:
    binary_relocation: false

requirements:
  run:
    - __glibc >=${{ env.get("RELEASE_GLIBC") }}
    - libstdcxx >=13
    - libz3 ${{ z3_series }}.*
    # The plugin and the programs use Clang's C++ interface, which changes with each release.
    - clang ${{ llvm_series }}.*,>=${{ llvm }}
    - clang-tools ${{ llvm_series }}.*,>=${{ llvm }}
    # What is needed to parse CUDA code where there is no compiler and no toolkit.
    - gxx 13.*
    - cuda-version >=12.6,<13.1
    - cuda-cccl
    - cuda-crt-dev_linux-64
    - cuda-cudart-dev
    - cuda-nvcc-tools
    - cuda-nvvm-impl
    - libcurand-dev

about:
  summary: Finds and repairs memory bugs and races in CUDA and Thrust code
  license: Apache-2.0 WITH LLVM-exception
  license_file: copyright
