find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(gw_commands STATIC ${sources})
target_compile_options(gw_commands PRIVATE ${GENEWRIGHT_WARNINGS})
target_link_libraries(gw_commands PUBLIC gw_workflows PRIVATE nlohmann_json::nlohmann_json)

add_executable(genewright main.cpp)
target_compile_options(genewright PRIVATE ${GENEWRIGHT_WARNINGS})
target_link_libraries(genewright PRIVATE gw_commands CLI11::CLI11)
