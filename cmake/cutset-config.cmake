# The library is static, so programs link to its dependencies too.
include(CMakeFindDependencyMacro)
find_dependency(EXPAT)
find_dependency(fmt)
find_dependency(LibArchive)
find_dependency(PNG)
find_dependency(Threads)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/cutset-targets.cmake)
