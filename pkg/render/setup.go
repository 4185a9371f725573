package render

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// MaxBleed is the widest bleed that a [Setup] may ask for.
const MaxBleed = 20 * Millimetre

const (
	cropMarkLength = 5 * Millimetre
	// minCropMarkGap keeps marks off the finished piece when a cut is a little off.
	minCropMarkGap = 3 * Millimetre
)

// A Setup is what holds for a whole document.
type Setup struct {
	// Title names the file in viewers and press queues. It is not printed, and
	// may be any text but blank.
	Title string
	// Date is the file's date of creation. No clock is read.
	Date time.Time
	// Paper is the size of a page after trimming. Bleed and crop marks lie
	// outside it, and make the sheet larger.
	Paper Paper
	// Bleed is how far artwork may run past the trim, up to [MaxBleed].
	Bleed Length
	// CropMarks marks the corners of the trim, in black, outside the bleed.
	CropMarks bool
	// Bound leaves out the bleed at the spine, which is to the left of odd pages and to
	// the right of even ones. There can be no crop marks then.
	Bound     bool
	Condition Condition
}

// Validate reports what [NewDocument] would refuse.
func (s Setup) Validate() error {
	if strings.TrimSpace(s.Title) == "" {
		return errors.New("a PDF/X file needs a title")
	}
	if year := s.Date.UTC().Year(); year < 0 || year > 9999 {
		return fmt.Errorf("a PDF cannot be dated in the year %d", year)
	}
	if s.Bleed < 0 || s.Bleed > MaxBleed {
		return fmt.Errorf("a bleed of %v is outside 0 to %v; 3mm is usual", s.Bleed, MaxBleed)
	}
	if s.Bound && s.CropMarks {
		return errors.New("pages without bleed at the spine cannot have crop marks")
	}
	if _, err := s.Condition.lookUp(); err != nil {
		return err
	}
	return s.Paper.validate()
}

// margin is the distance from the trim to the edge of the sheet.
func (s Setup) margin() Length {
	if s.CropMarks {
		return s.cropMarkGap() + cropMarkLength + Millimetre
	}
	return s.Bleed
}

func (s Setup) cropMarkGap() Length { return max(s.Bleed, minCropMarkGap) }

func (s Setup) trimBox(page int) Rect {
	if s.Bound && page%2 == 1 {
		return Rect{0, s.margin(), s.Paper.Width, s.Paper.Height}
	}
	return Rect{s.margin(), s.margin(), s.Paper.Width, s.Paper.Height}
}

func (s Setup) mediaBox() Rect {
	if s.Bound {
		return Rect{W: s.Paper.Width + s.margin(), H: s.Paper.Height + 2*s.margin()}
	}
	return Rect{W: s.Paper.Width + 2*s.margin(), H: s.Paper.Height + 2*s.margin()}
}

func (s Setup) bleedBox() Rect { return s.mediaBox().Inset(s.margin() - s.Bleed) }

// emptyFile returns a file with the setup's metadata and page boxes.
func (s Setup) emptyFile() pdf.File {
	condition, _ := s.Condition.lookUp() // Validate has passed it
	return pdf.File{
		Title: s.Title, Date: s.Date, Intent: pdf.OutputIntent{ID: string(condition.id), Description: condition.info},
		MediaBox: pageBox(s.mediaBox()), BleedBox: pageBox(s.bleedBox()),
		TrimBoxes: [2]pdf.Box{pageBox(s.trimBox(1)), pageBox(s.trimBox(2))},
	}
}

func (s Setup) drawCropMarks(c *Canvas) {
	pen, near := Pen{Width: Pt / 4}, s.cropMarkGap()
	far := near + cropMarkLength
	for _, corner := range []struct {
		Point
		outX, outY Length
	}{
		{Point{0, 0}, -1, -1},
		{Point{s.Paper.Width, 0}, 1, -1},
		{Point{0, s.Paper.Height}, -1, 1},
		{Point{s.Paper.Width, s.Paper.Height}, 1, 1},
	} {
		c.Line(corner.Add(corner.outX*near, 0), corner.Add(corner.outX*far, 0), pen)
		c.Line(corner.Add(0, corner.outY*near), corner.Add(0, corner.outY*far), pen)
	}
}

// pageBox need not turn r over, although PDF measures from the bottom: every box
// is centred in the height of the sheet.
func pageBox(r Rect) pdf.Box {
	return pdf.Box{Left: r.X.dots(), Bottom: r.Y.dots(), Right: r.Right().dots(), Top: r.Bottom().dots()}
}
