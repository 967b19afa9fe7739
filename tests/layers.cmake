# cmake -DROOT=... -P layers.cmake
# Fails if a source includes a header from its own row's neighbour or from a row below. The linker cannot tell, since
# all layers share one include root.
cmake_minimum_required(VERSION 3.25)
set(rows
    "core/base"
    "core/seq core/numeric"
    "core/annotation"
    "core/io core/eval"
    "core/nn core/motif core/profile core/lattice"
    "core/splice core/genes"
    "core/project"
    "core/workflows"
    "app/cli ui/theme"
    "ui/document"
    "ui/browser ui/plots"
    "ui/panels"
    "ui/workspaces"
    "ui/shell"
    "app/gui")

set(above "")
foreach(row IN LISTS rows)
    separate_arguments(row)
    foreach(layer IN LISTS row)
        file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/${layer}/*.cpp ${ROOT}/${layer}/*.h)
        list(APPEND checked ${sources})
        foreach(source IN LISTS sources)
            file(STRINGS ${ROOT}/${source} includes REGEX "^#include")
            foreach(line IN LISTS includes)
                if(line MATCHES "\"([a-z]+/[a-z]+)/")
                    set(used ${CMAKE_MATCH_1})
                    if(NOT (used STREQUAL layer OR used IN_LIST above) OR (used STREQUAL "app/cli" AND NOT layer STREQUAL used))
                        message(SEND_ERROR "${source} may not use ${used}")
                    endif()
                elseif(line MATCHES "<(Q|qcustomplot)" AND layer MATCHES "^(core|app/cli)")
                    message(SEND_ERROR "${source} may not use Qt")
                endif()
            endforeach()
        endforeach()
    endforeach()
    list(APPEND above ${row})
endforeach()

file(GLOB_RECURSE unplaced RELATIVE ${ROOT} ${ROOT}/core/*.cpp ${ROOT}/ui/*.cpp ${ROOT}/app/*.cpp)
list(REMOVE_ITEM unplaced ${checked})
if(unplaced)
    message(SEND_ERROR "These are in no layer: ${unplaced}")
endif()
