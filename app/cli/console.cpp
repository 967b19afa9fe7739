#include "app/cli/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <memory>
#include <mutex>

namespace gw::cli {
namespace {

constexpr std::string_view eraseLine = "\r\033[K";

bool onTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

class Bar {
public:
    Bar() = default;
    Bar(const Bar&) = delete;
    Bar& operator=(const Bar&) = delete;
    ~Bar() {
        if (m_terminal)
            std::fputs(eraseLine.data(), stderr);
    }

    void show(std::string_view stage, double fraction) {
        using namespace std::chrono_literals;
        const std::scoped_lock lock(m_mutex);
        const auto now = std::chrono::steady_clock::now();
        if (now - m_shown < (m_terminal ? 100ms : 10s))
            return;
        m_shown = now;
        constexpr int width = 30;
        const std::string done(static_cast<std::size_t>(fraction * width), '#');
        if (m_terminal)
            fmt::print(stderr, "{}[{:-<{}}] {:3.0f}% {}", eraseLine, done, width, 100 * fraction, stage);
        else
            fmt::print(stderr, "{:3.0f}% {}\n", 100 * fraction, stage);
    }

private:
    const bool m_terminal = onTerminal();
    std::mutex m_mutex;
    std::chrono::steady_clock::time_point m_shown = std::chrono::steady_clock::now();
};

} // namespace

Progress consoleProgress() {
    return Progress([bar = std::make_shared<Bar>()](std::string_view stage, double done) { bar->show(stage, done); });
}

void say(std::string_view line) {
    fmt::print(stderr, "{}{}\n", onTerminal() ? eraseLine : "", line);
}

void warn(std::string_view message) {
    say(fmt::format("warning: {}", message));
}

void warnOf(const Report& report) {
    for (const std::string& line : reportLines(report))
        warn(line);
}

} // namespace gw::cli
