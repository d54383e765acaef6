if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "cutset needs GCC 16 or later, not ${CMAKE_CXX_COMPILER_VERSION}. Name it in CXX.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # There are none, and the scan would cost a pass over each file.
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds would make answers depend on the processor. Vector types never cross a
# library boundary, so the warning about their calling convention does not apply.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-psabi -ffp-contract=off
                    -fno-math-errno)

# A Python package must run where the system's C++ library is older than the compiler's.
if(SKBUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_link_options(-static-libstdc++ LINKER:--exclude-libs,ALL)
endif()

if(CUTSET_SANITIZE)
  add_compile_options(-fsanitize=${CUTSET_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_compile_definitions(CUTSET_SANITIZE _GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${CUTSET_SANITIZE})
endif()
