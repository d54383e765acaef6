file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)

add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC cutset fmt::fmt GTest::gmock GTest::gtest_main)
# The library is what must be fast; tests only need to compile quickly.
target_compile_options(test_support PUBLIC -O1)

# One program for each folder: tests/graph/*_test.cpp become graph_tests.
foreach(source IN LISTS test_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME module)
  if(NOT TARGET ${module}_tests)
    add_executable(${module}_tests)
    target_link_libraries(${module}_tests PRIVATE test_support)
    add_test(NAME ${module} COMMAND ${module}_tests --gtest_brief=1)
  endif()
  target_sources(${module}_tests PRIVATE ${source})
endforeach()

add_executable(core_alone core_alone.cpp)
target_link_libraries(core_alone PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,cutset::core>)
add_test(NAME core_alone COMMAND core_alone)

# These need nothing but Python's own library; test_peers skips the peers that are absent.
find_program(CUTSET_TEST_PYTHON python3)
if(CUTSET_TEST_PYTHON)
  foreach(script IN ITEMS cli/test_cli.py cli/test_terminal.py cli/test_threads.py cli/test_memory.py
                          io/test_options.py io/test_nodes.py
                          io/test_tables.py io/test_peers.py io/test_ambiguity.py
                          io/test_neighbor_lists.py io/test_node_link.py io/test_binary_files.py
                          io/test_dot.py io/test_formats.py test_layers.py)
    cmake_path(GET script STEM name)
    cmake_path(GET script PARENT_PATH folder)
    add_test(NAME ${name} COMMAND ${CUTSET_TEST_PYTHON} -B -m unittest ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
                         "CUTSET=$<TARGET_FILE:cutset_cli>;CUTSET_SANITIZE=${CUTSET_SANITIZE}")
  endforeach()
endif()
