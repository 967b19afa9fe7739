#include "ui/document/jobs.h"

#include "core/base/error.h"
#include "ui/document/threads.h"

#include <QElapsedTimer>
#include <QEventLoop>

#include <algorithm>
#include <atomic>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace gw::ui {
namespace {

/// So that frames come first when every core is busy. QThread's own priorities do nothing on Linux.
void yieldToWindow() {
#ifdef __GLIBC__
    constexpr int politeness = 5;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + politeness);
#endif
}

} // namespace

struct Jobs::Outcome {
    State state = State::Done;
    std::function<void()> deliver;
    QString cause;
    qint64 milliseconds = 0;
};

Jobs::Jobs() {
#ifdef __GLIBC__
    // Left to itself, glibc keeps each thread's largest buffers for good, which adds 100 MB or more.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
    m_listedPool.setMaxThreadCount(1);
    m_heavyPool.setMaxThreadCount(1);
    // One slow request must not hold up the tracks' quick ones, even on few cores.
    m_requestPool.setMaxThreadCount(4);
}

Jobs::~Jobs() {
    cancelListed();
    for (QThreadPool* pool : {&m_requestPool, &m_heavyPool, &m_listedPool}) {
        pool->clear();
        pool->waitForDone();
    }
}

const Jobs::Entry* Jobs::current() const {
    const auto found = std::ranges::find(m_entries, State::Running, &Entry::state);
    return found == m_entries.end() ? nullptr : &*found;
}

void Jobs::cancelListed() {
    std::exchange(m_stopListed, {}).request_stop();
}

void Jobs::waitUntilIdle() {
    QEventLoop loop;
    connect(this, &Jobs::becameIdle, &loop, &QEventLoop::quit);
    while (!idle())
        loop.exec();
}

void Jobs::startTask(const QString& title, Task task) {
    Entry* entry = &m_entries.emplace_back(Entry{.title = title});
    const auto shownPercent = std::make_shared<std::atomic<int>>(-1);
    const auto listener = [this, entry, shownPercent](std::string_view stage, double fraction) {
        const int percent = static_cast<int>(fraction * 100);
        if (shownPercent->exchange(percent) == percent)
            return;
        postTo(this, [this, entry, fraction, detail = QString::fromUtf8(stage)] {
            entry->detail = detail;
            entry->fraction = fraction;
            Q_EMIT changed();
        });
    };
    run(m_listedPool, std::move(task), Progress(listener, m_stopListed.get_token()), [this, entry](const Outcome& end) {
        *entry = {entry->title, end.cause, end.state, 1, end.milliseconds};
        Q_EMIT changed();
        if (end.state == State::Done)
            end.deliver();
        else if (end.state == State::Failed)
            Q_EMIT failed(entry->title, end.cause);
    });
    Q_EMIT changed();
}

Request Jobs::requestTask(QThreadPool& pool, Task task, OnFailure onFailure) {
    std::stop_source stop;
    const auto finish = [this, token = stop.get_token(), onFailure = std::move(onFailure)](const Outcome& end) {
        if (token.stop_requested())
            return;
        if (end.state == State::Done)
            end.deliver();
        else if (onFailure)
            onFailure(end.cause);
        else
            Q_EMIT failed({}, end.cause);
    };
    run(pool, std::move(task), Progress({}, stop.get_token()), finish);
    return Request(stop);
}

void Jobs::run(QThreadPool& pool, Task task, Progress progress, std::function<void(const Outcome&)> finish) {
    ++m_unfinished;
    runIn(pool, [this, task = std::move(task), progress = std::move(progress), finish = std::move(finish)]() mutable {
        yieldToWindow();
        Outcome outcome;
        QElapsedTimer clock;
        clock.start();
        try {
            progress.throwIfCancelled();
            outcome.deliver = task(progress);
        } catch (const Cancelled&) {
            outcome.state = State::Cancelled;
        } catch (const std::exception& error) {
            outcome.state = State::Failed;
            outcome.cause = QString::fromUtf8(error.what());
        }
        outcome.milliseconds = clock.elapsed();
        task = nullptr; // Lets go of the project before anyone hears that the work is over.
        postTo(this, [this, outcome = std::move(outcome), finish = std::move(finish)] {
            try {
                finish(outcome);
            } catch (const std::exception& error) {
                Q_EMIT failed({}, QString::fromUtf8(error.what()));
            }
            if (--m_unfinished == 0)
                Q_EMIT becameIdle();
        });
    });
}

} // namespace gw::ui
