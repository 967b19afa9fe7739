#include "core/motif/logo_svg.h"

#include "core/io/json.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <ostream>

namespace gw::motif {
namespace {

constexpr int columnWidth = 30, stackHeight = 110, left = 52, top = 30, logoHeight = top + stackHeight + 32;

/// A, C, G and T, each filling a square of side 100.
constexpr std::array<std::string_view, 4> outlines{
    "M0 100L39 0H61L100 100H78L69 76H31L22 100ZM37 60H63L50 23Z",
    "M100 69C93 89 77 100 53 100C20 100 0 80 0 50C0 20 20 0 53 0C77 0 93 11 100 31H77C73 21 65 16 53 16C34 16 23 29 23 "
    "50C23 71 34 84 53 84C65 84 73 79 77 69Z",
    "M100 47V85C88 95 71 100 53 100C20 100 0 80 0 50C0 20 20 0 53 0C77 0 93 10 99 30H76C72 21 65 16 53 16C34 16 22 29 "
    "22 50C22 71 34 84 53 84C63 84 72 81 78 77V62H52V47Z",
    "M0 0H100V17H62V100H38V17H0Z"};
constexpr std::array<std::string_view, 4> colours{"#2e9e4f", "#2f6fd6", "#e09a12", "#d6403a"};

std::string xmlText(std::string_view text) {
    // One broken character would make the whole picture unreadable. JSON's writer replaces such bytes.
    const std::string valid = nlohmann::json::parse(
        nlohmann::json(oneLine(text)).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    std::string escaped;
    for (const char letter : valid)
        escaped += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string(1, letter);
    return escaped;
}

std::string titleOf(const Matrix& matrix) {
    return matrix.label() == matrix.id ? matrix.id : matrix.name + " · " + matrix.id;
}

void writeAxes(std::ostream& out, const Matrix& matrix, double tallest, std::string_view unit) {
    constexpr int bottom = top + stackHeight;
    out << fmt::format("<text x='{}' y='18' font-size='14' font-weight='bold'>{}</text>\n", left,
                       xmlText(titleOf(matrix)))
        << fmt::format("<path d='M{} {}V{}h{}' fill='none' stroke='#777'/>\n", left - 4, top, bottom,
                       matrix.width() * columnWidth + 4)
        << fmt::format("<text transform='translate(14 {}) rotate(-90)' text-anchor='middle'>{}</text>\n",
                       top + stackHeight / 2, unit);
    for (int half = 0; half <= 2; ++half)
        out << fmt::format("<text x='{}' y='{}' text-anchor='end'>{:.2g}</text>\n", left - 9,
                           bottom + 4 - half * stackHeight / 2, tallest * half / 2);
    for (int place = 0; place < matrix.width(); ++place)
        out << fmt::format("<text x='{}' y='{}' text-anchor='middle'>{}</text>\n",
                           left + place * columnWidth + columnWidth / 2, bottom + 15, place + 1);
}

void writeLogo(std::ostream& out, const Matrix& matrix, const LogoOptions& options) {
    const LetterCounts counts = letterCounts(matrix);
    const double tallest = tallestColumn(counts, options);
    writeAxes(out, matrix, tallest, options.scale == LogoOptions::Scale::Bits ? "bits" : "probability");
    int x = left + 1;
    for (const std::vector<double>& heights : logoHeights(counts, options)) {
        std::array<int, 4> lowestFirst{0, 1, 2, 3};
        std::ranges::stable_sort(lowestFirst, {}, [&](int base) { return heights[base]; });
        double y = top + stackHeight;
        for (const int base : lowestFirst) {
            const double height = heights[base] / tallest * stackHeight;
            y -= height;
            if (height >= 0.1)
                out << fmt::format("<use xlink:href='#{}' transform='matrix({} 0 0 {:.4f} {} {:.2f})'/>\n",
                                   "ACGT"[base], (columnWidth - 2) / 100.0, height / 100, x, y);
        }
        x += columnWidth;
    }
}

} // namespace

void writeLogoSvg(std::ostream& out, std::span<const Matrix> matrices, const LogoOptions& options) {
    std::size_t width = 0;
    for (const Matrix& matrix : matrices)
        width = std::max({width, matrix.counts.size() * columnWidth, 9 * titleOf(matrix).size()});
    out << fmt::format("<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='{0}' "
                       "height='{1}' viewBox='0 0 {0} {1}' font-family='sans-serif' font-size='11' fill='#333'>\n"
                       "<rect width='{0}' height='{1}' fill='white'/>\n<defs>\n",
                       left + width + 12, matrices.size() * logoHeight);
    for (std::size_t base = 0; base < 4; ++base)
        out << fmt::format("<path id='{}' d='{}' fill='{}' fill-rule='evenodd'/>\n", "ACGT"[base], outlines[base],
                           colours[base]);
    out << "</defs>\n";
    for (std::size_t index = 0; index < matrices.size(); ++index) {
        out << fmt::format("<g transform='translate(0 {})'>\n", index * logoHeight);
        writeLogo(out, matrices[index], options);
        out << "</g>\n";
    }
    out << "</svg>\n";
}

} // namespace gw::motif
