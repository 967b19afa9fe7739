find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport Svg)

add_executable(genewright-gui main.cpp)
target_compile_options(genewright-gui PRIVATE ${GENEWRIGHT_WARNINGS})
target_link_libraries(genewright-gui PRIVATE gw_shell)
