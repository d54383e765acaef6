# Sourced. `share_compiler_cache DIR` lets builds of any copy of the sources under DIR reuse each
# other's objects, which needs one name for the compiler and a build folder one level down.
share_compiler_cache() {
  export CXX=${CXX:-c++} CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$1
  CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
  export CMAKE_BUILD_PARALLEL_LEVEL
}
