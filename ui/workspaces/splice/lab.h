#pragma once

#include "core/eval/ranked_set.h"
#include "core/workflows/splice/stored_models.h"
#include "ui/document/document.h"

#include <QPointer>

namespace gw::ui {

/// Where the lab's sites come from: a gene set, or else files.
struct SiteSource {
    std::optional<GeneSetId> set;
    splice::Files trueFiles, falseFiles;
    splice::SiteChoice choice;

    friend bool operator==(const SiteSource&, const SiteSource&) = default;
};

struct LabResult {
    std::shared_ptr<const splice::HeldOut> heldOut;
    std::shared_ptr<const RankedSet> ranked;
    splice::MethodSettings settings;
};

/// What the pages of the Splice lab share: the sites in hand, the settings, and the methods compared on those sites.
class Lab : public QObject {
public:
    enum class Event { Sites, Results };
    using Sites = std::shared_ptr<const splice::SiteData>;

    explicit Lab(Document& document);

    [[nodiscard]] Document& document() const { return m_document; }
    /// Calls `listener` after each such event, while `context` lives.
    void listen(QObject* context, Event event, std::function<void()> listener);

    /// Forgets the sites and results, and reads the new sites in the background.
    void load(const SiteSource& source);
    /// Null while they load, or if they cannot.
    [[nodiscard]] const Sites& sites() const { return m_sites; }
    /// What they are, or why there are none.
    [[nodiscard]] const QString& status() const { return m_status; }
    [[nodiscard]] bool failed() const { return m_failed; }

    /// One job for each, once the sites are here. A result takes the place of any for the same method.
    void crossValidate(std::vector<const splice::Method*> methods);
    [[nodiscard]] const std::vector<LabResult>& results() const { return m_results; }

    /// Runs `work(sites, settings, progress)` as a listed job, if there are sites. Its result goes to `done`, unless
    /// `context` or those sites have gone.
    template <class Work, class Done>
    void run(QObject* context, const QString& title, Work work, Done done) {
        if (!m_sites)
            return;
        m_document.jobs().start(
            title,
            [work, sites = m_sites, chosen = settings](const Progress& progress) {
                return work(sites, chosen, progress);
            },
            [done, lab = QPointer(this), alive = QPointer(context), sites = m_sites](auto result) {
                if (lab && alive && lab->m_sites == sites)
                    done(std::move(result));
            });
    }

    /// For kbann. The project keeps them, whether or not they can be read yet.
    void setRules(const QString& text);

    splice::MethodSettings settings;
    int folds = 10;

private:
    struct Listener {
        QPointer<QObject> context;
        Event event;
        std::function<void()> call;
    };
    void announce(Event event);
    void settle(Sites sites, const QString& status, bool failed);

    Document& m_document;
    std::vector<Listener> m_listeners;
    Sites m_sites;
    QString m_status;
    bool m_failed = false;
    std::vector<const splice::Method*> m_waiting; ///< For the sites.
    std::vector<LabResult> m_results;
    Request m_request;
};

/// On all of `sites`.
splice::SpliceModel trainOn(const splice::SiteData& sites, const splice::Method& method,
                            const splice::MethodSettings& settings, const Progress& progress);

} // namespace gw::ui
