# rattler-build build --recipe packaging/conda --channel conda-forge
package:
  name: thrust-tidy
  version: 0.1.0

source:
  path: ../..

build:
  script: |
    cmake -S . -B conda-build -G Ninja $CMAKE_ARGS -DCMAKE_UNITY_BUILD=ON -DBUILD_TESTING=OFF
    cmake --build conda-build --parallel "$CPU_COUNT"
    cmake --install conda-build --prefix "$PREFIX" --strip

requirements:
  build:
    - ${{ compiler('cxx') }} 13.*
    - sysroot_linux-64 2.28.*
    - cmake
    - ninja
  host:
    - clangdev 22.*
    - llvmdev 22.*
    - libxml2-devel
    - libz3
    - zlib
    - zstd
  run:
    - ${{ pin_compatible('libz3', upper_bound='x.x') }}
    # The plugin and the programs use Clang's C++ interface, which changes with each release.
    - ${{ pin_compatible('clang', upper_bound='x.x') }}
    - ${{ pin_compatible('clang-tools', upper_bound='x.x') }}
    # What is needed to parse CUDA code where there is no compiler and no toolkit.
    - gxx 13.*
    - cuda-version >=12.6,<13.1
    - cuda-cccl
    - cuda-crt-dev_linux-64
    - cuda-cudart-dev
    - cuda-nvcc-tools
    - cuda-nvvm-impl
    - libcurand-dev

tests:
  - script: |
      printf '#include <thrust/device_vector.h>\n__global__ void clear(thrust::device_vector<int> &v) { v[0] = 0; }\n' > clear.cu
      unset CUDA_PATH CUDA_HOME CUDAToolkit_ROOT
      thrust-tidy --doctor | grep -i "cuda.*$PREFIX"
      thrust-tidy --no-cache --fix clear.cu
      grep 'clear(KernelArray<int> v)' clear.cu

about:
  summary: Finds and repairs host/device memory misuse in CUDA and Thrust code
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE
