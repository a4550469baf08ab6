cmake_minimum_required(VERSION 3.18)
project(resample CUDA)
add_executable(resample main.cu)
target_include_directories(resample PRIVATE include)
