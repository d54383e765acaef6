# A project of its own, built against an installed cutset; docs/cpp.md has the commands.
cmake_minimum_required(VERSION 4.4)
project(partition_mesh LANGUAGES CXX)

find_package(cutset 0.1 REQUIRED)
add_executable(partition_mesh partition_mesh.cpp)
target_link_libraries(partition_mesh PRIVATE cutset::cutset)
