# add_layer(FOLDER [USES layers...] [LIBRARIES third-party...])
# Makes the static library gw_FOLDER from every source in FOLDER. Third-party libraries stay private to it.
function(add_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(TRANSFORM arg_USES PREPEND gw_)
    add_library(gw_${folder} STATIC ${sources})
    target_include_directories(gw_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
    target_compile_options(gw_${folder} PRIVATE ${GENEWRIGHT_WARNINGS})
    target_link_libraries(gw_${folder} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
endfunction()

# embed_files(TARGET FUNCTION PATTERNS...)
# Defines `std::vector<BundledFile> gw::FUNCTION()` in TARGET, with the files of resources/ that match.
function(embed_files target function)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/resources/)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
    add_custom_command(OUTPUT ${function}.cc DEPENDS ${files} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DFUNCTION=${function} -DOUTPUT=${function}.cc -P ${script})
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cc)
endfunction()

# hide_from_tsan(SOURCE)
# The thread sanitizer leaves this source alone, and hears only its hand-overs; see core/base/handoff.h.
function(hide_from_tsan source)
    if(GENEWRIGHT_SANITIZE MATCHES "thread")
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread
            COMPILE_DEFINITIONS GENEWRIGHT_TSAN SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()
