# Always compiled, so that it keeps up with the readers; linked only by run.sh, which needs clang.
add_library(read-fuzzer-code OBJECT read_fuzzer.cpp)
target_link_libraries(read-fuzzer-code PUBLIC gw_io)
target_compile_definitions(read-fuzzer-code PRIVATE
    SAMPLE_GENOME="${PROJECT_SOURCE_DIR}/tests/data/dialects/base/genome.fa")
if(GENEWRIGHT_SANITIZE MATCHES "fuzzer")
    add_executable(read-fuzzer)
    target_link_libraries(read-fuzzer PRIVATE read-fuzzer-code)
    target_link_options(read-fuzzer PRIVATE -fsanitize=fuzzer)
endif()
