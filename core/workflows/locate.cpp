#include "core/workflows/locate.h"

#include "core/io/locus_text.h"
#include "core/io/text.h"

namespace gw {

Locus locate(const Project& project, std::string_view text, std::optional<SequenceId> current) {
    return parseLocus(text, *project.genome(), current, [&](std::string_view name) -> std::optional<Locus> {
        const std::vector<NameMatch> matches = project.findNames(name, 1);
        if (matches.empty() || !equalsIgnoringCase(matches.front().name, name))
            return std::nullopt;
        const NameMatch& match = matches.front();
        if (const auto stored = project.gene(match.gene.key); stored && stored->gene.label() != match.name)
            for (const Transcript& transcript : stored->gene.transcripts)
                if (transcript.id == match.name || transcript.name == match.name)
                    return Locus{stored->gene.sequence, transcript.span()};
        return match.gene.locus;
    });
}

} // namespace gw
