# Everything that building and testing need, for machines without LLVM 22.
# tools/run and tools/test leave out the lines marked "toolkit" where a CUDA toolkit is installed.
name: thrust-tidy
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangdev 22.*
  - clangxx 22.*
  - clang-tools 22.*
  - compiler-rt 22.*
  - llvmdev 22.*
  - llvm-tools 22.*
  - lit
  - gxx 13.*
  - cmake
  - ninja
  - libz3
  - python
  - zlib
  - zstd
  - libxml2-devel
  - cuda-version 13.0.* # toolkit
  - cuda-nvcc # toolkit
  - cuda-cccl # toolkit
  - cuda-cudart-dev # toolkit
  - libcurand-dev # toolkit
