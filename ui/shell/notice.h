#pragma once

#include <QFrame>
#include <QLabel>
#include <QTimer>

namespace gw::ui {

/// A warning that floats near the bottom of its parent, without stopping the user's work.
class Notice : public QFrame {
public:
    enum class Stay { Briefly, UntilClosed };

    explicit Notice(QWidget* parent);

    void post(const QString& text, Stay stay);
    /// Empty while there is none.
    [[nodiscard]] QString text() const { return isHidden() ? QString() : m_label->text(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QLabel* m_label;
    QTimer m_fade;
};

} // namespace gw::ui
