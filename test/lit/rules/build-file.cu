// RUN: %check_port

//--- CMakeLists.txt
# Needs CUDA.
project(app LANGUAGES CXX CUDA) // EXPECT: warning build-file
add_executable(app main.cu)
//--- docs/Makefile
all: manual.pdf
//--- make.inc
CUDA_VERSION = 12
CC = nvcc // EXPECT: warning build-file
