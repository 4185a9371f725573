package book

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/pkg/render"
)

// A Paperback is a book for Amazon KDP, in black ink. It has a copyright page,
// instructions and contents, and a [Cover]. Its gutter widens as its pages demand.
type Paperback struct {
	// Author may be empty.
	Author string
	// Cream paper is thicker than white, and makes a wider spine.
	Cream bool
	// Colour is that of the cover, behind white text.
	Colour render.Colour
}

// KDP's rules.
const (
	kdpLeastPages = 24
	kdpLeastType  = 7 * pt
	kdpLeastLine  = 3 * pt / 4
	kdpBleed      = render.Inch / 8
	// kdpMargin is the outer margin of a book with bleed, and more than one without needs.
	kdpMargin = render.Inch * 3 / 8
	// kdpLeeway is added to each margin, for accents and the width of lines.
	kdpLeeway = render.Inch / 16

	kdpPagesForSpineText = 79
	kdpSpineClearance    = render.Inch / 16
)

func kdpInsideMargin(pages int) render.Length {
	margin := render.Inch * 3 / 8
	for _, most := range []int{150, 300, 500, 700} {
		if pages > most {
			margin += render.Inch / 8
		}
	}
	return margin
}

// spine returns its width.
func (p *Paperback) spine(pages int) render.Length {
	millionths := 2252 // of an inch, for each page
	if p.Cream {
		millionths = 2500
	}
	return render.Length(pages*millionths) * render.Inch / 1_000_000
}

func checkForKDP(setup render.Setup) error {
	paper := setup.Paper
	switch {
	case paper.Width < 4*render.Inch || paper.Width > render.Letter.Width || paper.Height < 6*render.Inch || paper.Height > render.A4.Height:
		return fmt.Errorf("KDP prints pages 4 to 8.5 in wide and 6 to 11.69 in high, and the paper is %v; use a size such as 6x9in or 8.5x11in", paper)
	case setup.CropMarks:
		return errors.New("KDP refuses files with crop marks; leave them out")
	case setup.Bleed != 0 && setup.Bleed != kdpBleed:
		return fmt.Errorf("KDP's bleed is 0.125in, not %v; give that, or none, since nothing reaches the edge of a page", setup.Bleed)
	}
	return nil
}

// A PagesError says that KDP binds no paperback with so many pages.
type PagesError struct{ Pages, Least, Most int }

func (e *PagesError) Error() string {
	return fmt.Sprintf("KDP binds %d to %d pages of this paper, and the book has %d", e.Least, e.Most, e.Pages)
}

func (d Design) checkPageCount(pages int) error {
	white, cream := 828, 776
	switch paper := d.Setup.Paper; {
	case paper.Width > render.Inch*83/10:
		white, cream = 590, 550
	case paper.Height > render.Letter.Height:
		white, cream = 780, 730
	case paper.Width > 8*render.Inch:
		white, cream = 800, 750
	}
	most := white
	if d.Paperback.Cream {
		most = cream
	}
	if pages < kdpLeastPages || pages > most {
		return &PagesError{pages, kdpLeastPages, most}
	}
	return nil
}
