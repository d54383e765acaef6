# Configured by pip, through scikit-build-core.
find_package(Python COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "Python's headers are missing. On Debian or Ubuntu:\n sudo apt-get install python3-dev")
endif()
find_package(nanobind CONFIG REQUIRED)

file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS ${native_sources})
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(_core PRIVATE CUTSET_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE cutset fmt::fmt)

install(TARGETS _core DESTINATION cutset COMPONENT python)
install(FILES _cutset_networkx_info.py DESTINATION . COMPONENT python)
install(TARGETS cutset_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
