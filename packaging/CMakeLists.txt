# What `cmake --install` and `cpack` put where. The component `cli` needs no Qt; `gui` is the window.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

add_executable(genewright-describe describe.cpp)
set_target_properties(genewright-describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(genewright-describe PRIVATE ${GENEWRIGHT_WARNINGS})
target_link_libraries(genewright-describe PRIVATE gw_commands)
set(page ${CMAKE_CURRENT_BINARY_DIR}/genewright.1)
set(completions ${CMAKE_CURRENT_BINARY_DIR}/genewright.bash)
add_custom_command(OUTPUT ${page} ${completions} COMMAND genewright-describe ${page} ${completions}
    DEPENDS genewright-describe VERBATIM)
add_custom_target(descriptions ALL DEPENDS ${page} ${completions})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME cli)
install(TARGETS genewright)
install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completions} DESTINATION ${data}/bash-completion/completions RENAME genewright)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${data}/doc/genewright)
install(DIRECTORY ../docs DESTINATION ${data}/doc/genewright FILES_MATCHING PATTERN *.md PATTERN *.png)
install(DIRECTORY cluster DESTINATION ${data}/genewright USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

if(GENEWRIGHT_GUI)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME gui)
    install(TARGETS genewright-gui)
    install(FILES desktop/genewright-gui.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES desktop/genewright-gui.bash DESTINATION ${data}/bash-completion/completions RENAME genewright-gui)
    install(FILES desktop/genewright.desktop DESTINATION ${data}/applications)
    install(FILES desktop/genewright.xml DESTINATION ${data}/mime/packages)
    install(FILES desktop/org.genewright.Genewright.metainfo.xml DESTINATION ${data}/metainfo)
    install(FILES ../resources/icons/genewright.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
endif()

include(debian/packages.cmake)
