#include "ui/browser/track_list.h"
#include "ui/document/actions.h"
#include "ui/panels/lists.h"

#include <QListWidget>
#include <QMenu>

namespace gw::ui {
namespace {

class TrackPanel final : public QWidget {
public:
    TrackPanel(const PanelContext& context, TrackList& tracks) : m_tracks(tracks), m_list(new QListWidget) {
        m_list->setObjectName("list");
        m_list->setAccessibleName("Track list");
        m_list->setDragDropMode(QAbstractItemView::InternalMove);
        m_list->setContextMenuPolicy(Qt::CustomContextMenu);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        QToolButton* options = makeButton("Options…");
        QVBoxLayout* column = makeColumn(this, 0.5, 0.5);
        column->addWidget(m_list);
        column->addLayout(makeRow({makeButton(context.actions["file.add"], "Add files…"), options, nullptr}));

        connect(options, &QToolButton::clicked, this, [=, this] { showMenu(options->mapToGlobal(QPoint())); });
        connect(m_list, &QWidget::customContextMenuRequested, this,
                [this](QPoint at) { showMenu(m_list->mapToGlobal(at)); });
        connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            m_tracks.restyle(keyOf(item),
                             [&](TrackStyle& style) { style.visible = item->checkState() == Qt::Checked; });
        });
        connect(m_list->model(), &QAbstractItemModel::rowsMoved, this,
                [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                    const int row = before > from ? before - 1 : before;
                    m_tracks.move(keyOf(m_list->item(row)), row);
                });
        // Queued, so that no item is deleted while the list is still handling it.
        connect(&tracks, &TrackList::rearranged, this, &TrackPanel::fill, Qt::QueuedConnection);
        fill();
    }

private:
    static QString keyOf(const QListWidgetItem* item) { return item ? item->data(Qt::UserRole).toString() : QString(); }

    void fill() {
        const QString current = keyOf(m_list->currentItem());
        m_list->clear();
        for (const auto& track : m_tracks.tracks()) {
            auto* item = new QListWidgetItem(track->title());
            item->setData(Qt::UserRole, track->key());
            item->setCheckState(track->style.visible ? Qt::Checked : Qt::Unchecked);
            item->setSizeHint({0, em(2)});
            m_list->addItem(item);
        }
        m_list->setCurrentRow(m_tracks.find(current) ? m_tracks.indexOf(current) : 0);
    }

    void showMenu(QPoint at) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        m_tracks.fillMenu(*menu, keyOf(m_list->currentItem()));
        menu->popup(at);
    }

    TrackList& m_tracks;
    QListWidget* m_list;
};

} // namespace

QWidget* makeTrackPanel(const PanelContext& context, TrackList& tracks) {
    return new TrackPanel(context, tracks);
}

} // namespace gw::ui
