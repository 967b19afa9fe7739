#include "ui/document/threads.h"

#include "core/base/handoff.h"

#include <QThreadPool>

#include <memory>
#include <utility>

namespace gw::ui {
namespace {

/// What it holds is released on the thread that has run it.
class Parcel {
public:
    explicit Parcel(std::function<void()> step) : m_step(std::make_shared<std::function<void()>>(std::move(step))) {}
    /// The copy that Qt queues is the last thing that the sender makes.
    Parcel(const Parcel& other) : m_step(other.m_step) { handOver(m_step.get()); }
    Parcel& operator=(const Parcel&) = delete;
    ~Parcel() { takeOver(m_step.get()); } // Qt drops it unrun if the receiver dies first.

    void operator()() const {
        takeOver(m_step.get());
        std::exchange(*m_step, {})();
    }

private:
    std::shared_ptr<std::function<void()>> m_step;
};

} // namespace

void runIn(QThreadPool& pool, std::function<void()> work) {
    pool.start(Parcel(std::move(work)));
}

void postTo(QObject* context, std::function<void()> step) {
    QMetaObject::invokeMethod(context, Parcel(std::move(step)));
}

} // namespace gw::ui
