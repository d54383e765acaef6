# Stops with the line that installs the system packages when one is missing.
function(cutset_missing name)
  file(STRINGS ${PROJECT_SOURCE_DIR}/scripts/packages/build.txt packages)
  list(JOIN packages " " packages)
  message(FATAL_ERROR "${name} is missing. On Debian or Ubuntu:\n sudo apt-get install ${packages}")
endfunction()

macro(cutset_require name)
  find_package(${name} QUIET)
  if(NOT ${name}_FOUND)
    cutset_missing(${name})
  endif()
endmacro()

cutset_require(Threads)
cutset_require(fmt)
cutset_require(PNG)
cutset_require(CLI11)
cutset_require(nlohmann_json)
cutset_require(ZLIB)
cutset_require(BZip2)
cutset_require(LibLZMA)
cutset_require(EXPAT)
cutset_require(FastFloat)

# Its CMake target has a different name in each major version.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp)
if(NOT UTFCPP_INCLUDE_DIR)
  cutset_missing(utfcpp)
endif()

# Its CMake package also wants its programs, which Debian ships apart.
find_library(LIBZIP_LIBRARY zip)
find_path(LIBZIP_INCLUDE_DIR zip.h)
if(NOT LIBZIP_LIBRARY OR NOT LIBZIP_INCLUDE_DIR)
  cutset_missing(libzip)
endif()

find_library(NETTLE_LIBRARY nettle)
if(NOT NETTLE_LIBRARY)
  cutset_missing(Nettle)
endif()

# Not every system's package has CMake files.
find_library(ZSTD_LIBRARY zstd)
find_path(ZSTD_INCLUDE_DIR zstd.h)
if(NOT ZSTD_LIBRARY OR NOT ZSTD_INCLUDE_DIR)
  cutset_missing(zstd)
endif()
