add_library(fuzzed-parsers STATIC parsers.cpp)
target_link_libraries(fuzzed-parsers PUBLIC gw_support)

# Always compiled, so that it keeps up with the parsers; linked only by run.sh, which needs clang.
add_library(read-fuzzer-code OBJECT read_fuzzer.cpp)
target_link_libraries(read-fuzzer-code PUBLIC fuzzed-parsers)
if(GENEWRIGHT_SANITIZE MATCHES "fuzzer")
    add_executable(read-fuzzer)
    target_link_libraries(read-fuzzer PRIVATE read-fuzzer-code)
    target_link_options(read-fuzzer PRIVATE -fsanitize=fuzzer)
endif()
