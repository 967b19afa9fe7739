#pragma once

namespace gw::ui {

class Actions;
class BrowserWorkspace;
class Document;

/// Exporting genes and pictures, and copying the project. They last as long as the browser.
void addExportCommands(Actions& actions, Document& document, BrowserWorkspace& browser);

} // namespace gw::ui
