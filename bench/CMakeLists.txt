# The command with a clock in place of its threads, for `bench/run cores`.
add_executable(cutset_ideal_cores EXCLUDE_FROM_ALL drivers/ideal_cores.cpp)
set_target_properties(cutset_ideal_cores PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(cutset_ideal_cores PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(cutset_ideal_cores PRIVATE cutset_commands)
target_link_options(cutset_ideal_cores PRIVATE -no-pie)
