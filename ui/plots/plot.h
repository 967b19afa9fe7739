#pragma once

#include "ui/theme/theme.h"

#include <QFrame>

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

class QCustomPlot;
class QLabel;

namespace gw::ui {

struct Series {
    enum class Look { Line, Dots, Rings, Guide };

    QString name;
    QColor Colors::* color = &Colors::accent;
    Look look = Look::Line;
    QList<QPointF> points;
};

struct Axis {
    QString title;
    std::optional<double> highest; ///< It starts at 0; by default it ends where the data does.
};

/// Curves on labelled axes, with a read-out under the pointer and a button that exports them.
class Plot : public QFrame {
public:
    /// `purpose` shows while there is no data. `onError` hears why an export failed.
    Plot(const QString& title, const QString& purpose, std::function<void(const QString&)> onError);

    void present(Axis x, Axis y, std::vector<Series> series);

    /// A picture, or for a name that ends in .tsv the data. Throws InputError.
    void save(const std::filesystem::path& path) const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void draw();
    [[nodiscard]] QString readOut(QPointF pixel) const;

    Axis m_x;
    Axis m_y;
    std::vector<Series> m_series;
    QCustomPlot* m_chart;
    QLabel* m_purpose;
    QWidget* m_export;
};

} // namespace gw::ui
