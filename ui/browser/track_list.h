#pragma once

#include "ui/browser/tracks/track.h"

#include <QObject>

#include <memory>

class QMenu;

namespace gw::ui {

/// The browser's tracks from top to bottom, kept in step with the project, which remembers their order and styles.
class TrackList : public QObject {
    Q_OBJECT

public:
    explicit TrackList(Document& document);

    [[nodiscard]] const std::vector<std::unique_ptr<Track>>& tracks() const { return m_tracks; }
    /// Null once it has been removed.
    [[nodiscard]] Track* find(const QString& key) const;
    [[nodiscard]] int indexOf(const QString& key) const;

    /// Whether any track is still waiting for its data.
    [[nodiscard]] bool loading() const { return m_loads.pending > 0; }

    void move(const QString& key, int index);
    /// Changes a track's style, and saves the layout.
    void restyle(const QString& key, const std::function<void(TrackStyle&)>& change);

    /// Appends all that can be done to a track.
    void fillMenu(QMenu& menu, const QString& key);

Q_SIGNALS:
    /// The tracks, their order or their styles.
    void rearranged();
    /// Anything that is drawn.
    void changed();

private:
    void addMissing();
    void insert(std::unique_ptr<Track> track, const QString& before);
    void restore();
    void save();
    void rename(const QString& key, QWidget* window);
    void remove(const QString& key, QWidget* window);

    Document& m_document;
    Loads m_loads;
    TrackContext m_context;
    std::vector<std::unique_ptr<Track>> m_tracks;
};

} // namespace gw::ui
