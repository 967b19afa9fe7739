#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QString>
#include <QThreadPool>

#include <deque>
#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

namespace gw::ui {

/// Holds a request open. Destroying or overwriting it stops the work and discards the result.
class Request {
public:
    Request() = default;
    explicit Request(std::stop_source stop) : m_stop(std::move(stop)) {}
    Request(Request&&) = default;
    Request& operator=(Request&& other) noexcept {
        m_stop.request_stop();
        m_stop = std::move(other.m_stop);
        return *this;
    }
    ~Request() { m_stop.request_stop(); }

private:
    std::stop_source m_stop{std::nostopstate};
};

/// Runs work off the window's thread. `work` takes a Progress and returns a value, and owns all that it reads;
/// `done` receives the value on the window's thread. No exception leaves a job.
class Jobs : public QObject {
    Q_OBJECT

public:
    enum class State { Running, Done, Cancelled, Failed };
    struct Entry {
        QString title;
        QString detail; ///< The stage while it runs, the cause once it has failed.
        State state = State::Running;
        double fraction = 0;
        qint64 milliseconds = 0;
    };
    using OnFailure = std::function<void(const QString& cause)>;

    Jobs();
    /// Stops all work and waits for it.
    ~Jobs() override;

    /// Work that the user asked for: listed, with progress and Cancel, and run one at a time, in order.
    template <class Work, class Done>
    void start(const QString& title, Work work, Done done) {
        startTask(title, bind(std::move(work), std::move(done)));
    }
    /// Work that a view needs. Unless `onFailure` is given, a failure is announced by `failed`.
    template <class Work, class Done>
    [[nodiscard]] Request request(Work work, Done done, OnFailure onFailure = {}) {
        return requestTask(m_requestPool, bind(std::move(work), std::move(done)), std::move(onFailure));
    }
    /// Likewise, for work that takes every core and much memory, such as running the network: one at a time.
    template <class Work, class Done>
    [[nodiscard]] Request requestHeavy(Work work, Done done) {
        return requestTask(m_heavyPool, bind(std::move(work), std::move(done)), {});
    }

    /// Every listed job so far, oldest first.
    [[nodiscard]] const std::deque<Entry>& entries() const { return m_entries; }
    /// The listed job that is running, if any.
    [[nodiscard]] const Entry* current() const;
    void cancelListed();

    [[nodiscard]] bool idle() const { return m_unfinished == 0; }
    /// Runs the event loop until all work, and the work that its results start, is done. For unattended runs only.
    void waitUntilIdle();

Q_SIGNALS:
    void changed();
    void failed(const QString& title, const QString& cause);
    void becameIdle();

private:
    /// Does the work and returns what delivers its result.
    using Task = std::function<std::function<void()>(const Progress&)>;
    struct Outcome;

    template <class Work, class Done>
    static Task bind(Work work, Done done) {
        return [work = std::move(work), done = std::move(done)](const Progress& progress) -> std::function<void()> {
            auto result = std::make_shared<decltype(work(progress))>(work(progress));
            return [result, done] { done(std::move(*result)); };
        };
    }
    void startTask(const QString& title, Task task);
    Request requestTask(QThreadPool& pool, Task task, OnFailure onFailure);
    void run(QThreadPool& pool, Task task, Progress progress, std::function<void(const Outcome&)> finish);

    std::deque<Entry> m_entries;
    std::stop_source m_stopListed;
    int m_unfinished = 0;
    QThreadPool m_listedPool;
    QThreadPool m_requestPool;
    QThreadPool m_heavyPool;
};

} // namespace gw::ui
