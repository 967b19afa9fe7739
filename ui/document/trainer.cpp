#include "ui/document/trainer.h"

#include "core/base/error.h"
#include "core/workflows/project_models.h"
#include "ui/document/document.h"
#include "ui/document/predictor.h"
#include "ui/document/threads.h"
#include "ui/theme/text.h"

#include <QPointer>

namespace gw::ui {

Trainer::Trainer(Document& document, std::function<void()> onChanged)
    : m_document(document), m_onChanged(std::move(onChanged)) {}

void Trainer::start(std::optional<ExportOptions> genes, TrainOptions options) {
    // From any thread; what is posted after the trainer has gone is dropped.
    const auto post = [jobs = &m_document.jobs(), self = QPointer(this)](std::function<void(TrainingRun&)> change) {
        postTo(jobs, [self, change] {
            if (self) {
                change(self->m_run);
                self->m_onChanged();
            }
        });
    };
    const TrainingListener listener{
        [=](std::span<const RejectedGene> found) {
            post([list = std::vector(found.begin(), found.end())](TrainingRun& run) { run.rejected = list; });
        },
        [=](std::string_view note) { post([text = qs(note)](TrainingRun& run) { run.notes << text; }); },
        [=](const TrainingPoint& point) { post([=](TrainingRun& run) { run.points.push_back(point); }); }};

    options.project = m_document.project();
    options.geneticCode = m_document.predictor().geneticCode();
    disconnect(&m_document.jobs(), nullptr, this, nullptr); // Or the last run's end would pass for this one's.
    m_run = {.running = true, .objective = options.objective};
    m_onChanged();
    m_document.modify("Train " + qs(options.name), [=](Project& project, const Progress& progress) {
        const std::vector<Gene> known = genes ? collectGenes(project, *genes) : std::vector<Gene>{};
        if (genes && known.empty())
            throw InputError("that set has no genes to learn from");
        const TrainingResult result = trainModel(*project.genome(), known, options, listener, progress);
        post([result](TrainingRun& run) { run.result = result; }); // It can be saved to a file even if storing fails.
        post([name = qs(storeModel(project, result.model))](TrainingRun& run) { run.storedAs = name; });
    });

    const Jobs::Entry* job = &m_document.jobs().entries().back();

    connect(&m_document.jobs(), &Jobs::changed, this, [this, job] {
        if (m_run.running && job->state != Jobs::State::Running) {
            m_run.running = false;
            if (job->state != Jobs::State::Done)
                m_run.notes << (job->state == Jobs::State::Failed ? capitalised(job->detail) : "Cancelled.");
            m_onChanged();
        }
    });
}

} // namespace gw::ui
