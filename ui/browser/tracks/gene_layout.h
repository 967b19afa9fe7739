#pragma once

#include "core/project/records.h"
#include "ui/browser/viewport.h"

#include <QString>

#include <span>

namespace gw::ui {

/// Genes in rows: one for each isoform shown, and one below them for the label.
struct GeneLayout {
    struct Block {
        const StoredGene* stored = nullptr;
        int row = 0;
        int isoforms = 1;
    };
    std::vector<Block> blocks; ///< Of the genes in view.
    int rowCount = 0;
    bool labelled = false;
};

/// The fullest layout that fits in `mostRows`: with every isoform, with a few, with one, and last without labels.
/// All of `genes` are placed, so that those in view keep their rows during a pan.
GeneLayout layOutGenes(std::span<const StoredGene> genes, const Viewport& view, int mostRows);

/// Its name, and as much else as there is room for under it.
QString geneCaption(const Gene& gene, int isoformsShown, bool roomy);

} // namespace gw::ui
