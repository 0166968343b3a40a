cmake_minimum_required(VERSION 3.20)
project(sample LANGUAGES CXX CUDA)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(sample OBJECT src/kernel.cu src/launch.cu src/main.cpp)
target_include_directories(sample PRIVATE include)
target_compile_definitions(sample PRIVATE FACTOR=2)
target_compile_features(sample PRIVATE cxx_std_17 cuda_std_17)
target_compile_options(sample PRIVATE
  $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda -Xcompiler=-Wall,-Wextra>)
set_target_properties(sample PROPERTIES
  CUDA_ARCHITECTURES 80 CUDA_SEPARABLE_COMPILATION ON)
