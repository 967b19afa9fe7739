#pragma once

#include <algorithm>
#include <vector>

namespace gw::ui {

/// Stacks blocks so that none overlap, each as high up as it fits. Blocks come roughly from left to right.
class RowPacker {
public:
    /// Returns the first of the block's rows.
    int place(double left, double right, int rows = 1) {
        int first = 0;
        for (int row = 0; row < first + rows && row < rowCount(); ++row)
            if (m_filledTo[row] > left)
                first = row + 1;
        m_filledTo.resize(std::max(rowCount(), first + rows));
        std::fill_n(m_filledTo.begin() + first, rows, right);
        return first;
    }

    [[nodiscard]] int rowCount() const { return static_cast<int>(m_filledTo.size()); }

private:
    std::vector<double> m_filledTo;
};

} // namespace gw::ui
