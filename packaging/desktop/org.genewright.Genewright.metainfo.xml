<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.genewright.Genewright</id>
  <name>Genewright</name>
  <summary>Predict, inspect and correct the genes of a genome</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <developer_name>The Genewright developers</developer_name>
  <description>
    <p>
      Genewright predicts protein-coding genes with its own neural gene finder, on an ordinary CPU, and shows them in a
      genome browser beside RNA-seq and other evidence. It works offline.
    </p>
    <ul>
      <li>Review the least confident genes first, and drag an exon's edge to a scored site</li>
      <li>Train a model for a new genome, with or without known genes</li>
      <li>Tune score thresholds by eye, and compare motif backgrounds</li>
      <li>Teach splice sites with lessons, a mutation sandbox and exercises that mark themselves</li>
    </ul>
  </description>
  <launchable type="desktop-id">genewright.desktop</launchable>
  <provides>
    <binary>genewright-gui</binary>
    <mediatype>application/x-genewright-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2027-01-02"/>
  </releases>
</component>
