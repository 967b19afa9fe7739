find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)

add_layer(theme USES io)
target_link_libraries(gw_theme PUBLIC Qt6::Widgets)

add_layer(document USES theme workflows)
hide_from_tsan(document/threads.cpp)

add_layer(browser USES document)

add_layer(plots USES theme eval LIBRARIES Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)

add_layer(panels USES browser plots)

add_layer(workspaces USES panels)

add_layer(shell USES workspaces)

foreach(layer IN ITEMS document browser)
    # Without the dependency, moc misses a header that is new since the last build.
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${layer}/*.h)
    set_target_properties(gw_${layer} PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${headers}")
endforeach()
set_source_files_properties(${PROJECT_BINARY_DIR}/empty.cpp PROPERTIES SKIP_AUTOGEN ON)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB look CONFIGURE_DEPENDS ${resources}/style.qss ${resources}/icons/*.svg)
qt_add_resources(gw_theme look PREFIX / BASE ${resources} FILES ${look})
file(GLOB demo CONFIGURE_DEPENDS ${resources}/demo/*.gz)
qt_add_resources(gw_shell demo PREFIX / BASE ${resources} FILES ${demo})
file(GLOB manual CONFIGURE_DEPENDS ../README.md ../CHANGELOG.md ../LICENSE ../docs/*.md ../docs/images/*.png)
qt_add_resources(gw_shell manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
file(GLOB lessons CONFIGURE_DEPENDS ${resources}/lessons/*)
qt_add_resources(gw_workspaces lessons PREFIX / BASE ${resources} FILES ${lessons})

# Parsing Qt's headers once halves the time to build the window.
target_precompile_headers(gw_theme PRIVATE
    <QAbstractTableModel> <QAction> <QApplication> <QBoxLayout> <QJsonObject> <QLabel> <QMenu> <QMouseEvent> <QPainter>
    <QThreadPool> <QTimer> <QToolButton> <filesystem> <map> <span> <stop_token>)
foreach(layer IN ITEMS document browser panels workspaces shell)
    target_precompile_headers(gw_${layer} REUSE_FROM gw_theme)
endforeach()
