# cmake -DFOLDER=... -DOUTPUT=... -P EmbedModels.cmake
# Writes the source that core/genes/bundled_files.h declares. String literals compile far faster than arrays do.
file(GLOB files ${FOLDER}/*.gwm)
set(entries "")
foreach(path IN LISTS files)
    cmake_path(GET path STEM name)
    file(SIZE ${path} size)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "        {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/genes/bundled_files.h\"

std::vector<gw::BundledFile> gw::bundledModelFiles() {
    return {
${entries}    };
}
")
