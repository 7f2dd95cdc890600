cmake_minimum_required(VERSION 3.21)
project(heat LANGUAGES C CXX CUDA)

find_package(CUDAToolkit REQUIRED)
add_executable(heat src/main.cpp src/solver.cu src/device_info.c)
target_include_directories(heat PRIVATE include)
target_compile_features(heat PRIVATE cxx_std_17 cuda_std_17)
target_link_libraries(heat PRIVATE CUDA::cudart CUDA::cuda_driver)
