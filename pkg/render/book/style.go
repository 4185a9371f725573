package book

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

const (
	pt = render.Pt
	mm = render.Millimetre
)

// A sizeRange is the smallest and largest font size of some text.
type sizeRange struct{ least, most render.Length }

// typeSizes holds the font sizes for normal or large print.
type typeSizes struct {
	title, list, letter sizeRange
	// The least size of letters when two answers share a page, and when more do.
	twoAnswers, moreAnswers render.Length
	// small is for page numbers and captions, and prose for sentences.
	small, prose render.Length
	// letterPercent is the size of a letter, as a share of its square.
	letterPercent render.Length
}

var (
	normalPrint = typeSizes{
		title: sizeRange{12 * pt, 22 * pt}, list: sizeRange{8 * pt, 14 * pt}, letter: sizeRange{6 * pt, 24 * pt},
		twoAnswers: 5 * pt, moreAnswers: 6 * pt, small: 9 * pt, prose: 11 * pt, letterPercent: 62,
	}
	largePrint = typeSizes{
		title: sizeRange{18 * pt, 26 * pt}, list: sizeRange{16 * pt, 20 * pt}, letter: sizeRange{16 * pt, 32 * pt},
		twoAnswers: 10 * pt, moreAnswers: 14 * pt, small: 16 * pt, prose: 16 * pt, letterPercent: 74,
	}
)

// A style is a design with its defaults and measures worked out.
type style struct {
	Design
	typeSizes
	phrases
	// text is for grids and words, and plain for sentences, which may have rarer signs.
	text, plain, bold *render.Font
	margin            render.Length
	// width and height are those of the page inside its margins and above its foot.
	width, height render.Length
	titlePage     heading
	// instruction heads a worksheet.
	instruction paragraph
}

func newStyle(d Design) (style, error) {
	if err := d.check(); err != nil {
		return style{}, err
	}
	paper := d.Setup.Paper
	s := style{
		Design: d, typeSizes: d.typeSizes(), phrases: cmp.Or(phrasesIn[d.Language], phrasesIn[wordsearch.English]),
		text: cmp.Or(d.Font, render.Regular()), plain: cmp.Or(d.Font, render.Regular().WithFallback()), bold: cmp.Or(d.Font, render.Bold().WithFallback()),
		margin: min(min(paper.Width, paper.Height)/12, 16*mm),
	}
	if d.Paperback != nil {
		s.margin, s.Setup.Bound = max(s.margin, kdpMargin+kdpLeeway), true
	}
	s.width, s.height = paper.Width-2*s.margin-d.Gutter, paper.Height-2*s.margin-s.footHeight()

	if err := s.text.Check(s.answers + " 0123456789."); err != nil {
		return style{}, fmt.Errorf("the heading and page numbers %w; choose a font that has them too", err)
	}
	if err := s.plain.Check(s.sentences()); err != nil {
		return style{}, fmt.Errorf("the instructions %w; choose a font that has them too", err)
	}
	if foot := s.text.Width(s.answers+" 00000 00000", s.small) + 2*s.small + 8*leastArrowPitch; s.width < foot || s.height < s.width/3 {
		return style{}, fmt.Errorf("%v paper is too small for a book in this type; use larger paper", paper)
	}
	if d.Worksheet {
		s.instruction = s.paragraph(s.task()+" "+s.arrows, s.prose, s.width)
	}
	if d.TitlePage != "" {
		var err error
		if s.titlePage, err = fitHeading(s, d.TitlePage, sizeRange{s.title.least, s.width / 10}, s.width, 4); err != nil {
			return style{}, fmt.Errorf("the title page: %w", err)
		}
	}
	if d.Paperback != nil {
		if _, err := s.fitAuthor(); err != nil {
			return style{}, err
		}
	}
	return s, nil
}

func (d Design) check() error {
	if err := d.Setup.Validate(); err != nil {
		return err
	}
	switch most := d.Setup.Paper.Width / 4; {
	case d.Gutter < 0 || d.Gutter > most:
		return fmt.Errorf("a gutter of %v is outside 0 to %v for this paper", d.Gutter, most)
	case d.AnswersPerPage < 0:
		return fmt.Errorf("a page cannot hold %d answers", d.AnswersPerPage)
	case !d.Steady && (d.Clues || d.Worksheet || d.Paperback != nil):
		return errors.New("clues, worksheets and paperbacks need the steady look")
	case d.Worksheet && d.TitlePage != "", d.Paperback != nil && d.TitlePage == "":
		return errors.New("a paperback needs a title page, and worksheets have none")
	case d.Paperback != nil:
		return checkForKDP(d.Setup)
	}
	return nil
}

func (d Design) typeSizes() typeSizes {
	sizes := normalPrint
	if d.LargePrint {
		sizes = largePrint
	}
	if d.Steady {
		sizes.twoAnswers, sizes.moreAnswers = max(sizes.twoAnswers, kdpLeastType), max(sizes.moreAnswers, kdpLeastType)
	}
	if d.Paperback != nil {
		sizes.letter.least = max(sizes.letter.least, kdpLeastType)
	}
	if d.Worksheet {
		sizes.letter.most, sizes.list.most, sizes.prose = 40*pt, max(sizes.list.most, 18*pt), max(sizes.prose, 12*pt)
	}
	return sizes
}

// task says what to do with the list.
func (s style) task() string {
	if s.Clues {
		return s.solve
	}
	return s.find
}

// sentences returns the phrases that the design prints in every book.
func (s style) sentences() string {
	switch {
	case s.Worksheet:
		return s.name + s.date + s.task() + s.arrows
	case s.Paperback != nil:
		return fmt.Sprintf(s.puzzles, 1) + s.howTo + s.contents + s.task() + s.arrows + s.rules + s.rights + s.large + "©"
	}
	return ""
}

// pen returns one that is about as wide as asked, and prints well.
func (s style) pen(width render.Length) render.Pen {
	if s.Steady {
		width = max(width, kdpLeastLine)
	}
	return render.Pen{Width: width}
}

func (s style) footHeight() render.Length {
	if s.Worksheet {
		return 3 * s.prose // Its arrows are larger.
	}
	return 5 * s.small / 2
}

// body returns the part of a page that lies inside its margins and above its foot.
func (s style) body(page int) render.Rect {
	body := render.Rect{X: s.margin, Y: s.margin, W: s.width, H: s.height}
	if isRightHand(page) {
		body.X += s.Gutter
	}
	return body
}

func isRightHand(page int) bool { return page%2 == 1 }

// foot returns one end of the line at the foot of a page.
func (s style) foot(page int, right bool) (render.Point, render.Align) {
	body := s.body(page)
	y := body.Bottom() + s.footHeight() - s.small*2/3
	if right {
		return render.Point{X: body.Right(), Y: y}, render.Right
	}
	return render.Point{X: body.X, Y: y}, render.Left
}

func (s style) listGap() render.Length { return s.margin / 3 }

func (s style) badgeFontSize() render.Length { return max(s.small, 14*pt) }

func (s style) badgeHeight() render.Length { return s.badgeFontSize() * 7 / 4 }

func (s style) badgeWidth(number string) render.Length {
	return max(s.badgeHeight(), s.bold.Width(number, s.badgeFontSize())+s.badgeFontSize()*4/5)
}

// headHeight includes the space beneath the title.
func (s style) headHeight(title heading) render.Length {
	return max(title.height(), s.badgeHeight()) + s.margin/3
}

// nameHeight is that of a worksheet's lines for a name and a date, with the space beneath.
func (s style) nameHeight() render.Length {
	if s.Worksheet {
		return 3 * s.prose
	}
	return 0
}

// topHeight is all that stands above a grid.
func (s style) topHeight(title heading) render.Length {
	if s.Worksheet {
		return s.nameHeight() + s.headHeight(title) + s.instruction.height() + s.prose/2
	}
	return s.headHeight(title)
}
