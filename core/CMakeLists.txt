find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTSLIB REQUIRED IMPORTED_TARGET htslib)

add_layer(base LIBRARIES TBB::tbb)
target_link_libraries(gw_base PUBLIC fmt::fmt)
target_compile_definitions(gw_base PRIVATE GENEWRIGHT_VERSION="${PROJECT_VERSION}")

add_layer(seq USES base)

add_layer(annotation USES seq)

add_layer(io USES annotation LIBRARIES PkgConfig::HTSLIB)

add_layer(eval USES annotation)

add_layer(numeric USES base LIBRARIES hwy::hwy)

add_layer(nn USES numeric)

add_layer(lattice USES seq)

add_layer(genes USES nn lattice io eval LIBRARIES nlohmann_json::nlohmann_json)

add_layer(project USES io LIBRARIES SQLite::SQLite3 nlohmann_json::nlohmann_json)

add_layer(workflows USES project genes)
