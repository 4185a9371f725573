package render

import (
	"fmt"
	"math"
	"strings"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
	"github.com/tirada/tirada/pkg/render/internal/pdfimport"
)

// An importedPage is artwork from a PDF.
type importedPage struct {
	*pdfimport.Page
	// whole is all that may print, and trim the finished page within it.
	whole Paper
	trim  Rect
}

func parsePage(file []byte) (*importedPage, error) {
	page, err := pdfimport.Read(file)
	if err != nil {
		return nil, err
	}
	trim, height := page.Trim, page.Artwork.Height
	return &importedPage{
		page, Paper{Pt.times(page.Artwork.Width), Pt.times(height)},
		Rect{Pt.times(trim.Left), Pt.times(height - trim.Top), Pt.times(trim.Right - trim.Left), Pt.times(trim.Top - trim.Bottom)},
	}, nil
}

func (p *importedPage) place(piece Paper, _ Length) (Rect, error) {
	size := Paper{p.trim.W, p.trim.H}
	// A page with no trim box of its own may include its bleed.
	margin, even := evenMargin(size, piece)
	switch {
	case even && (!p.Trimmed || margin <= sizeTolerance/2):
		centre := p.trim.Centre()
		return Rect{piece.Width/2 - centre.X, piece.Height/2 - centre.Y, p.whole.Width, p.whole.Height}, nil
	case p.Trimmed:
		return Rect{}, fmt.Errorf("it is %s when trimmed and the piece is %s", dimensions(size), dimensions(piece))
	}
	return Rect{}, fmt.Errorf("its page is %s and the piece is %s", dimensions(size), dimensions(piece))
}

func (p *importedPage) sizeFor(piece Paper, bleed Length) string {
	if bleed == 0 {
		return "at " + dimensions(piece)
	}
	return fmt.Sprintf("at %s with %v of bleed on every side, which is %s in all", dimensions(piece), bleed, dimensions(withBleed(piece, bleed)))
}

// breachNames are worded to follow "it has".
var breachNames = map[pdfimport.Breach]string{
	pdfimport.RGB:            "RGB colour",
	pdfimport.Lab:            "Lab colour",
	pdfimport.ManagedColour:  "ICC-based or calibrated colour",
	pdfimport.Transparency:   "transparency",
	pdfimport.MissingFonts:   "fonts that are not embedded",
	pdfimport.OpenTypeFonts:  "fonts embedded as OpenType",
	pdfimport.Layers:         "layers",
	pdfimport.JPEG2000:       "JPEG 2000 (JPX) pictures",
	pdfimport.JBIG2:          "JBIG2 pictures",
	pdfimport.LZW:            "LZW compression",
	pdfimport.DeepImages:     "16-bit pictures",
	pdfimport.TransferCurves: "transfer functions",
	pdfimport.Halftones:      "halftone screens of its own",
	pdfimport.PostScript:     "PostScript code",
}

func (p *importedPage) warnings(_ FittedArtwork, press knownCondition) (all []error) {
	warn := func(format string, args ...any) { all = append(all, fmt.Errorf(format, args...)) }
	if len(p.Breaches) > 0 {
		names := make([]string, len(p.Breaches))
		for i, breach := range p.Breaches {
			names[i] = breachNames[breach]
		}
		all = append(all, notPDFX(listed(names), "export it as PDF/X-1a, or ask the printer whether a plain PDF will do"))
	}
	if len(p.MissingFonts) > 0 {
		warn("it does not embed %s, so a press may print another font; export it with its fonts embedded", someNames(p.MissingFonts))
	}
	if len(p.SpotColours) > 0 {
		warn("it uses spot colour (%s), which takes a further plate or is imitated in CMYK; if that is not meant, export it with spot colours converted",
			someNames(p.SpotColours))
	}
	if p.Annotations > 0 {
		warn("its annotations (%d), such as comments, stamps and form fields, do not print; flatten any that should into the page", p.Annotations)
	}
	if p.HiddenLayers > 0 {
		warn("its hidden layers (%d) stay hidden, but an older press may print them; export it without them", p.HiddenLayers)
	}
	if ppi := math.Round(p.LowestPPI); p.LowestPPI > 0 && ppi < leastPPI {
		warn("a picture in it prints at %.0f ppi, and under %d looks coarse; export it with its pictures at %d ppi", ppi, leastPPI, pressPPI)
	}
	if own, err := Condition(p.Condition).lookUp(); p.Condition != "" && err == nil && own.id != press.id {
		warn("it was made for %s, and its inks are not converted for %s, so its colours may shift; print under %[1]s, or export it for %[2]s",
			own.name(), press.name())
	}
	return all
}

func (p *importedPage) objects() (pdf.Artwork, error) { return p.Artwork, nil }

func (p *importedPage) memory() Memory {
	size := p.Artwork.Size()
	return Memory{Held: size, InPDF: size}
}

// listed joins phrases as a sentence does.
func listed(phrases []string) string {
	last := len(phrases) - 1
	if last == 0 {
		return phrases[0]
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}

// someNames quotes the first few names from a user's file.
func someNames(names []string) string {
	const most = 4
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%q", excerpt(name)))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("%d more", len(names)-most))
	}
	return listed(quoted)
}
