# `cpack` makes two Debian packages: genewright, the command line, and genewright-gui, the window.
set(CPACK_PACKAGE_CONTACT "The Genewright developers <developers@genewright.invalid>" CACHE STRING
    "The packages' maintainer. The default address reaches nobody; give yours if you distribute them")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "genome annotation workbench")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_CLI_PACKAGE_NAME genewright)
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "genewright-gui, python3:any, snakemake")
set(CPACK_DEBIAN_CLI_DESCRIPTION
"Genewright predicts protein-coding genes with a neural gene finder, on an
ordinary CPU. It also scores splice sites, scans for motifs and searches for
protein domains.

This package holds the command line, which needs no display, with the bundled
models, the manual and a workflow for clusters.")

# Qt loads its plug-ins and fonts at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_GUI_PACKAGE_NAME genewright-gui)
set(CPACK_DEBIAN_GUI_PACKAGE_DEPENDS "genewright (= ${PROJECT_VERSION}), qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_GUI_PACKAGE_RECOMMENDS "fonts-inter, fonts-jetbrains-mono, qt6-wayland")
set(CPACK_DEBIAN_GUI_DESCRIPTION
"Genewright is for inspecting and correcting predicted genes, tuning score
thresholds by eye, and teaching splice sites.

This package holds the window: a genome browser with evidence tracks, sequence
logos and threshold sliders, and the demo and lessons.")

include(CPack)
