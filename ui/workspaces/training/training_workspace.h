#pragma once

#include "core/seq/genome.h"

#include <QWidget>

#include <functional>
#include <optional>

namespace gw::ui {

class Document;

/// Trains a model on the project's genes and shows how good it is. `showInBrowser` turns to the browser, at a locus
/// if one is given.
QWidget* makeTrainingWorkspace(Document& document, std::function<void(std::optional<Locus>)> showInBrowser);

} // namespace gw::ui
