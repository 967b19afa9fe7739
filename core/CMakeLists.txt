find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTSLIB REQUIRED IMPORTED_TARGET htslib)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
find_library(LIBLINEAR linear REQUIRED)
find_library(LIBSVM svm REQUIRED)

# The kernels keep arrays of vectors, which Arm's sizeless SVE vectors do not allow; NEON serves there.
target_compile_definitions(hwy::hwy INTERFACE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

add_layer(base LIBRARIES TBB::tbb)
hide_from_tsan(base/parallel.cpp)
target_link_libraries(gw_base PUBLIC fmt::fmt)
target_compile_definitions(gw_base PRIVATE GENEWRIGHT_VERSION="${PROJECT_VERSION}")

add_layer(seq USES base)

add_layer(annotation USES seq)

add_layer(io USES annotation LIBRARIES PkgConfig::HTSLIB SQLite::SQLite3 PkgConfig::DEFLATE)

add_layer(eval USES annotation LIBRARIES Eigen3::Eigen)

add_layer(numeric USES base LIBRARIES hwy::hwy ${LIBLINEAR})
hide_from_tsan(numeric/convolution.cpp) # Or the network would run many times slower.

add_layer(nn USES numeric LIBRARIES Eigen3::Eigen)

add_layer(motif USES io eval numeric LIBRARIES hwy::hwy nlohmann_json::nlohmann_json)

add_layer(profile USES io eval numeric LIBRARIES hwy::hwy nlohmann_json::nlohmann_json)

add_layer(lattice USES seq)

add_layer(splice USES nn motif io eval LIBRARIES hwy::hwy nlohmann_json::nlohmann_json Eigen3::Eigen ${LIBSVM})

add_layer(genes USES nn lattice io eval LIBRARIES nlohmann_json::nlohmann_json Eigen3::Eigen PkgConfig::DEFLATE)
embed_files(gw_genes bundledModelFiles models/*.gwm)

add_layer(project USES io LIBRARIES SQLite::SQLite3 PkgConfig::DEFLATE)

add_layer(workflows USES project genes splice motif profile LIBRARIES nlohmann_json::nlohmann_json)
embed_files(gw_workflows bundledProfileFiles profiles/*.hmm profiles/*.json)
