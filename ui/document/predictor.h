#pragma once

#include "core/genes/model.h"
#include "core/seq/genome.h"
#include "ui/document/jobs.h"

#include <QString>

#include <optional>

namespace gw::ui {

class Document;

/// The document's gene model. A project that has none yet gets the one that its genes were last predicted with,
/// or else the bundled model that fits its genome best.
class Predictor {
public:
    explicit Predictor(Document& document);

    /// Null while it is being chosen or loaded.
    [[nodiscard]] const std::shared_ptr<const GeneModel>& model() const { return m_model; }
    /// The name of a bundled or stored model, or a file. Empty while it is being chosen, or when it could not be
    /// loaded.
    [[nodiscard]] const QString& modelName() const { return m_name; }
    /// Chosen by its fit to the genome, not by the user.
    [[nodiscard]] bool automatic() const { return m_automatic; }
    /// Where even the best fit is poor: why, and what to do.
    [[nodiscard]] const QString& doubt() const { return m_doubt; }
    [[nodiscard]] bool loading() const { return m_loading; }
    /// NCBI's number, or 0 for the model's own.
    [[nodiscard]] int geneticCode() const { return m_geneticCode; }

    /// An empty name asks for the best fit.
    void useModel(const QString& nameOrFile);
    void useGeneticCode(int id);

    /// Predicts a region, or the genome, as a listed job, and makes the result the working set. Waits for the model.
    void predict(std::optional<Locus> region);

private:
    void load(const QString& nameOrFile, bool automatic);

    Document& m_document;
    std::shared_ptr<const GeneModel> m_model;
    QString m_name;
    QString m_doubt;
    int m_geneticCode = 0;
    bool m_automatic = false;
    bool m_loading = false;
    std::vector<std::optional<Locus>> m_waiting;
    Request m_request;
};

/// A bundled name as it is; of a file, its name without the folder.
QString modelTitle(const QString& nameOrFile);

} // namespace gw::ui
