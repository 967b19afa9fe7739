#pragma once

#include <filesystem>
#include <memory>
#include <ostream>
#include <vector>

namespace gw {

/// Where a result goes, text or binary: a file that appears whole or not at all, or else standard output.
/// Make it before the long work, so that a bad path is refused at once. Every failure is an InputError.
class OutputFile {
public:
    /// An empty path, or "-", is standard output. Refuses to replace one of `inputs`, or any project.
    explicit OutputFile(const std::filesystem::path& path, const std::vector<std::filesystem::path>& inputs = {});
    ~OutputFile();

    std::ostream& stream();
    /// Puts the file in place. Without this call nothing is left behind, even if the process is killed.
    void commit();

private:
    class Sink;
    std::unique_ptr<Sink> m_sink;
};

} // namespace gw
