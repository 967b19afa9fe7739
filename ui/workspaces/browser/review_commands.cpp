#include "ui/browser/stepping.h"
#include "ui/document/actions.h"
#include "ui/document/editor.h"
#include "ui/panels/review_panel.h"
#include "ui/workspaces/browser/commands.h"

namespace gw::ui {

void addReviewCommands(const PanelContext& context, QWidget* owner, ReviewPanel& queue) {
    Document& document = context.document;
    const auto verdict = [&](const QString& id, const QString& text, const QString& key, ReviewStatus status) {
        const auto run = [&, status] {
            const bool fromQueue = queue.holdsSelection();
            Editor(document).setStatus(status);
            if (status == ReviewStatus::NeedsWork)
                selectWeakestSite(document);
            else if (fromQueue && status != ReviewStatus::Unreviewed)
                queue.step(true);
        };
        const auto holds = [&, status] {
            const std::optional<StoredGene>& gene =
                document.curatedVersion() ? document.curatedVersion() : document.selection().stored;
            return gene && gene->gene.status == status;
        };
        const auto possible = [&] { return document.writable() && document.selection().stored; };
        if (status == ReviewStatus::Unreviewed)
            return Command{id, text, key, run, [=] { return possible() && !holds(); }};
        return Command{id, text, key, run, possible, holds};
    };
    const auto hasQueue = [&] { return queue.isVisible() && document.workingSet(); };
    context.actions.add(
        owner, "Gene",
        {verdict("review.accept", "Accept", "A", ReviewStatus::Accepted),
         verdict("review.fix", "Fix, from its weakest site", "E", ReviewStatus::NeedsWork),
         verdict("review.reject", "Reject", "R", ReviewStatus::Rejected),
         verdict("review.clear", "Clear the verdict", "U", ReviewStatus::Unreviewed),
         {"review.next", "Next to review", "N", [&] { queue.step(true); }, hasQueue},
         {"review.previous", "Previous in the queue", "Shift+N", [&] { queue.step(false); }, hasQueue}});
}

} // namespace gw::ui
