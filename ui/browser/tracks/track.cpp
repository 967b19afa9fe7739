#include "ui/browser/tracks/track.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace gw::ui {

EvidenceTrack::EvidenceTrack(const TrackContext& context, TrackInfo info)
    : Track(context, QString("track/%1").arg(info.id)), m_info(std::move(info)) {}

QString EvidenceTrack::title() const {
    return qs(m_info.name);
}

QColor EvidenceTrack::defaultColor() const {
    return colors().neutral;
}

void EvidenceTrack::notice(Changes changes) {
    const std::vector<TrackInfo>& tracks = document().tracks();
    const auto found = std::ranges::find(tracks, m_info.id, &TrackInfo::id);
    if (changes & Change::Contents && found != tracks.end())
        m_info = *found;
}

} // namespace gw::ui
