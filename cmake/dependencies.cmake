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

cutset_require(TBB)
cutset_require(Eigen3)
cutset_require(fmt)
cutset_require(CLI11)
cutset_require(nlohmann_json)
