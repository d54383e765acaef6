cmake_minimum_required(VERSION 4.4)
project(cutset VERSION 0.1.0 LANGUAGES CXX)

option(CUTSET_TESTS "Build the tests where GoogleTest is installed" ${PROJECT_IS_TOP_LEVEL})
set(CUTSET_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)

# cutset::PART is a static library of these folders of src/.
function(cutset_library part)
  list(TRANSFORM ARGN REPLACE ".+" "src/\\0/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(cutset_${part} STATIC ${sources})
  add_library(cutset::${part} ALIAS cutset_${part})
  set_target_properties(cutset_${part} PROPERTIES EXPORT_NAME ${part})
  target_include_directories(cutset_${part} PRIVATE src)
  target_link_libraries(cutset_${part} PRIVATE fmt::fmt)
endfunction()

cutset_library(core base graph score moves flow spectral mincut community partition bisect)
target_compile_features(cutset_core PUBLIC cxx_std_23)
target_include_directories(cutset_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(cutset_core PRIVATE Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

cutset_library(io io)
target_link_libraries(cutset_io PUBLIC cutset_core
                      PRIVATE ZLIB::ZLIB BZip2::BZip2 LibLZMA::LibLZMA ${ZSTD_LIBRARY} ${LIBZIP_LIBRARY} EXPAT::EXPAT
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:FastFloat::fast_float>)
target_include_directories(cutset_io SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR} ${LIBZIP_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR})

cutset_library(picture picture)
target_link_libraries(cutset_picture PUBLIC cutset_core)
target_include_directories(cutset_picture SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
include(cmake/report.cmake)

add_library(cutset INTERFACE)
add_library(cutset::cutset ALIAS cutset)
target_link_libraries(cutset INTERFACE cutset_io cutset_picture)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(cutset_commands OBJECT ${cli_sources})
target_include_directories(cutset_commands PRIVATE cli)
target_compile_definitions(cutset_commands PRIVATE CUTSET_VERSION="${PROJECT_VERSION}")
target_link_libraries(cutset_commands PUBLIC cutset PRIVATE CLI11::CLI11 fmt::fmt)
add_executable(cutset_cli)
set_target_properties(cutset_cli PROPERTIES OUTPUT_NAME cutset)
target_link_libraries(cutset_cli PRIVATE cutset_commands)

include(cmake/install.cmake)
if(SKBUILD)
  add_subdirectory(python)
endif()

if(CUTSET_TESTS)
  add_subdirectory(bench)
  find_package(GTest)
  if(GTest_FOUND)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
