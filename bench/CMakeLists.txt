# The command with a clock in place of its threads, for `bench/run threads`.
set(context_run _ZNK6cutset7Context3runEmNS_11FunctionRefIFvmiEEE)
add_executable(cutset_serial_clock EXCLUDE_FROM_ALL drivers/serial_clock.cpp)
set_target_properties(cutset_serial_clock PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(cutset_serial_clock PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(cutset_serial_clock PRIVATE CUTSET_WRAPPER="__wrap_${context_run}")
target_link_libraries(cutset_serial_clock PRIVATE cutset_commands)
target_link_options(cutset_serial_clock PRIVATE -no-pie LINKER:--wrap=${context_run})
