#pragma once

#include <functional>

class QObject;
class QThreadPool;

// The only two ways in which the window's work changes threads.

namespace gw::ui {

void runIn(QThreadPool& pool, std::function<void()> work);

/// From any thread: `step` runs on the context's, unless the context has gone by then.
void postTo(QObject* context, std::function<void()> step);

} // namespace gw::ui
