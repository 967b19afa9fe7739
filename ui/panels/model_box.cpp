#include "ui/panels/model_box.h"

#include "core/workflows/project_models.h"
#include "ui/document/predictor.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QFileDialog>

namespace gw::ui {
namespace {

void fill(QComboBox& box, const Predictor& predictor, const std::vector<ModelCard>& models) {
    const QString& name = predictor.modelName();
    const bool best = predictor.automatic() && !name.isEmpty();
    const QString fit = predictor.doubt().isEmpty() ? "best fit" : "poor fit";
    box.clear();
    box.addItem(best                                    ? dotted({name, fit})
                : predictor.loading() && name.isEmpty() ? "Choosing…"
                                                        : "Best fit",
                QString(""));
    for (const ModelCard& card : models) {
        box.addItem(qs(card.name), qs(card.name));
        box.setItemData(box.count() - 1, plainTip(qs(card.description)), Qt::ToolTipRole);
    }
    if (box.findData(name) < 0)
        box.addItem(modelTitle(name), name);
    box.addItem("From a file…");
    box.setCurrentIndex(predictor.automatic() ? 0 : name.isEmpty() ? -1 : box.findData(name));
    box.setToolTip(plainTip(!predictor.doubt().isEmpty() ? predictor.doubt()
                            : predictor.model()          ? qs(predictor.model()->card.description)
                                                         : QString()));
}

} // namespace

QComboBox* makeModelBox(Document& document) {
    auto* box = new QComboBox;
    box->setAccessibleName("Model");
    box->setPlaceholderText("Choose a model");
    box->setFixedWidth(em(12));
    const auto follow = [box, &document, bundled = bundledModels()] {
        std::vector<ModelCard> models = bundled;
        std::ranges::move(projectModels(*document.project()), std::back_inserter(models));
        fill(*box, document.predictor(), models);
    };
    follow();
    document.listen(box, Change::Model | Change::Contents, follow);
    QObject::connect(box, &QComboBox::activated, box, [box, &document, follow] {
        if (box->currentData().isValid())
            return document.predictor().useModel(box->currentData().toString());
        const QString file = QFileDialog::getOpenFileName(box, "Open a model", {}, "Models (*.gwm);;All files (*)");
        file.isEmpty() ? follow() : document.predictor().useModel(file);
    });
    return box;
}

} // namespace gw::ui
