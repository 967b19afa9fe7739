#pragma once

// Moving the selection by keyboard. "Rightwards" is as drawn, so it follows a flipped view.

namespace gw::ui {

class Document;
class Navigator;

/// To the next gene of the selected gene's set, or else of the working set; on into the next sequence that has one.
void stepGene(Document& document, Navigator& navigator, bool rightwards);
/// Along the start, splice sites and stop of the selected transcript.
void stepSite(Document& document, Navigator& navigator, bool rightwards);
/// Through every transcript, of any set, that overlaps the selected gene.
void stepTranscript(Document& document, bool down);
/// To the site of the selected transcript that is most in doubt.
void selectWeakestSite(Document& document);

} // namespace gw::ui
