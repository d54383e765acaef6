# Embeds the report's markup, styles and script in the library, and links what encodes its data.
set(report_folder ${PROJECT_SOURCE_DIR}/src/picture/report)
foreach(source IN ITEMS page.html parts.html report.css report.js)
  string(MAKE_C_IDENTIFIER ${source} variable)
  file(READ ${report_folder}/${source} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${report_folder}/${source})
endforeach()
configure_file(${report_folder}/report_sources.hpp.in generated/report_sources.hpp @ONLY)
set_source_files_properties(${report_folder}/report.cpp PROPERTIES
                            INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(cutset_picture PRIVATE PNG::PNG ${NETTLE_LIBRARY})
