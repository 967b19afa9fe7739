#pragma once

#include "core/seq/search.h"
#include "ui/panels/panel.h"
#include "ui/panels/row_view.h"

#include <QLineEdit>

namespace gw::ui {

/// Finds genes by part of a name, and bases by an IUPAC pattern on either strand.
class SearchPanel : public QWidget {
public:
    explicit SearchPanel(const PanelContext& context);

    void search(const QString& text);

private:
    struct Results {
        std::vector<NameMatch> names;
        std::vector<SequenceMatch> bases;
    };
    [[nodiscard]] Cell cellAt(std::size_t row, int column) const;
    void visit(std::size_t row);

    Document& m_document;
    Navigator& m_navigator;
    Results m_results;
    QLineEdit* m_text;
    QLabel* m_summary;
    RowView* m_list;
};

} // namespace gw::ui
