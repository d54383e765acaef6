# A project of its own, since it needs Clang and only the readers. tests/fuzz/run builds it.
cmake_minimum_required(VERSION 4.4)
project(cutset_fuzz LANGUAGES CXX)
set(PROJECT_SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(CUTSET_SANITIZE address,undefined,fuzzer-no-link)
include(${PROJECT_SOURCE_DIR}/cmake/compiler.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     ../../src/io/*.cpp ../../src/graph/*.cpp ../../src/base/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(json|summary|write|laplacian|build)\\.cpp$")
add_executable(fuzz fuzz.cpp ${sources})
target_include_directories(fuzz PRIVATE ../../include ../../src ${ZSTD_INCLUDE_DIR} ${LIBZIP_INCLUDE_DIR}
                                        ${UTFCPP_INCLUDE_DIR})
target_precompile_headers(fuzz PRIVATE <algorithm> <functional> <memory> <mutex> <fmt/compile.h>)
target_link_libraries(fuzz PRIVATE -pthread fmt::fmt ZLIB::ZLIB BZip2::BZip2 LibLZMA::LibLZMA
                                   ${ZSTD_LIBRARY} EXPAT::EXPAT FastFloat::fast_float
                                   ${LIBZIP_LIBRARY} nlohmann_json::nlohmann_json -fsanitize=fuzzer)
