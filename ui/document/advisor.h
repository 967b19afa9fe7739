#pragma once

#include "core/workflows/rivals.h"
#include "ui/document/jobs.h"
#include "ui/document/selection.h"

#include <map>

namespace gw::ui {

class Document;

/// What the predictor thinks of the selection: the scores around it, and the best genes that obey its pins.
/// Pins belong to a gene and change nothing in the project; they last until they are cleared or it is closed.
class Advisor {
public:
    explicit Advisor(Document& document);

    /// Null until the selection has been scored.
    [[nodiscard]] std::shared_ptr<const ScoredRegion> region() const;
    /// Of the selection's edge, or else of its site; without scores until there are some.
    [[nodiscard]] std::vector<Rival> rivals(const Selection& selection) const;
    /// With no pins. Empty where the site has no real chance.
    [[nodiscard]] std::optional<ScoredSite> score(SiteLocation site) const;

    /// Of some of the selected transcript's own sites: one that RNA-seq outvotes, or else the least probable.
    [[nodiscard]] std::optional<SiteLocation> weakest(const Selection& selection,
                                                      std::span<const SiteLocation> sites) const;

    [[nodiscard]] const std::vector<Pin>& pins() const { return m_pins; }
    /// Each takes the place of any pin that it contradicts outright.
    void addPins(const std::vector<Pin>& pins);
    void removePin(std::size_t index);
    void clearPins();

    /// The genes that obey the pins, the selected gene's successor first.
    [[nodiscard]] const std::vector<Gene>& proposal() const { return m_proposal; }
    /// Why there can be none.
    [[nodiscard]] const QString& obstacle() const { return m_obstacle; }
    [[nodiscard]] bool deciding() const { return m_deciding; }

private:
    struct Scores {
        std::shared_ptr<const ScoredRegion> region;
        std::vector<ScoredSite> sites;
    };
    void followSelection();
    void update();
    void score(Locus needed);
    void propose();

    Document& m_document;
    Scores m_scores;
    std::optional<Locus> m_scoredLocus; ///< What `m_scores` covers, or will.
    Selection m_subject;
    std::vector<Pin> m_pins;
    std::map<GeneKey, std::vector<Pin>> m_pinsOfOthers;
    std::vector<Gene> m_proposal;
    QString m_obstacle;
    bool m_deciding = false;
    Request m_scoring;
    Request m_decoding;
};

Pin sitePin(SiteLocation site, bool forbidden);
/// Forces its donor and acceptor, and forbids coding between them.
std::vector<Pin> intronPins(Interval intron, Strand strand);
/// Such as "Pin donor at 135,648".
QString pinText(const Pin& pin);

} // namespace gw::ui
