package book

import (
	"cmp"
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
	// small is for page numbers and captions.
	small render.Length
	// letterPercent is the size of a letter, as a share of its square.
	letterPercent render.Length
}

var (
	normalPrint = typeSizes{
		title: sizeRange{12 * pt, 22 * pt}, list: sizeRange{8 * pt, 14 * pt}, letter: sizeRange{6 * pt, 24 * pt},
		twoAnswers: 5 * pt, moreAnswers: 6 * pt, small: 9 * pt, letterPercent: 62,
	}
	largePrint = typeSizes{
		title: sizeRange{18 * pt, 26 * pt}, list: sizeRange{16 * pt, 20 * pt}, letter: sizeRange{16 * pt, 32 * pt},
		twoAnswers: 10 * pt, moreAnswers: 14 * pt, small: 16 * pt, letterPercent: 74,
	}
)

var answersHeadings = map[wordsearch.Language]string{
	"de": "Lösungen", "el": "Λύσεις", "en": "Answers", "es": "Soluciones", "fr": "Solutions", "it": "Soluzioni",
	"nl": "Oplossingen", "pl": "Rozwiązania", "pt": "Soluções", "ru": "Ответы", "sv": "Lösningar", "tr": "Çözümler", "uk": "Відповіді",
}

// A style is a design with its defaults and measures worked out.
type style struct {
	Design
	typeSizes
	text, bold *render.Font
	// answers is the heading of the answer pages.
	answers string
	margin  render.Length
	// width and height are those of the page inside its margins and above its foot.
	width, height render.Length
	titlePage     heading
}

func newStyle(d Design) (style, error) {
	if err := d.Setup.Validate(); err != nil {
		return style{}, err
	}
	paper := d.Setup.Paper
	if most := paper.Width / 4; d.Gutter < 0 || d.Gutter > most {
		return style{}, fmt.Errorf("a gutter of %v is outside 0 to %v for this paper", d.Gutter, most)
	}
	if d.AnswersPerPage < 0 {
		return style{}, fmt.Errorf("a page cannot hold %d answers", d.AnswersPerPage)
	}
	s := style{
		Design: d, typeSizes: normalPrint,
		text: cmp.Or(d.Font, render.Regular()), bold: cmp.Or(d.Font, render.Bold().WithFallback()),
		answers: cmp.Or(answersHeadings[d.Language], answersHeadings[wordsearch.English]),
		margin:  min(min(paper.Width, paper.Height)/12, 16*mm),
	}
	if d.LargePrint {
		s.typeSizes = largePrint
	}
	s.width, s.height = paper.Width-2*s.margin-d.Gutter, paper.Height-2*s.margin-s.footHeight()

	if err := s.text.Check(s.answers + " 0123456789."); err != nil {
		return style{}, fmt.Errorf("the heading and page numbers %w; choose a font that has them too", err)
	}
	if foot := s.text.Width(s.answers+" 00000 00000", s.small) + 2*s.small + 8*leastArrowPitch; s.width < foot || s.height < s.width/3 {
		return style{}, fmt.Errorf("%v paper is too small for a book in this type; use larger paper", paper)
	}
	if d.TitlePage != "" {
		var err error
		if s.titlePage, err = fitHeading(s, d.TitlePage, sizeRange{s.title.least, s.width / 10}, s.width, 4); err != nil {
			return style{}, fmt.Errorf("the title page: %w", err)
		}
	}
	return s, nil
}

func (s style) footHeight() render.Length { return 5 * s.small / 2 }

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

func (s style) answerGap() render.Length { return s.margin / 3 }

func (s style) answersHeadHeight() render.Length { return s.title.most * 3 / 2 }

func (s style) captionHeight() render.Length { return s.small * 3 / 2 }

// answerRoom returns the space for one grid, without its caption.
func (s style) answerRoom(a arrangement) (width, height render.Length) {
	across, down := render.Length(a.across), render.Length(a.down)
	width = (s.width - (across-1)*s.answerGap()) / across
	height = (s.height-s.answersHeadHeight()-(down-1)*s.answerGap())/down - s.captionHeight()
	return width, height
}

func (s style) badgeFontSize() render.Length { return max(s.small, 14*pt) }

func (s style) badgeHeight() render.Length { return s.badgeFontSize() * 7 / 4 }

func (s style) badgeWidth(number string) render.Length {
	return max(s.badgeHeight(), s.bold.Width(number, s.badgeFontSize())+s.badgeFontSize()*4/5)
}

// headHeight includes the space beneath the title.
func (s style) headHeight(title heading) render.Length {
	return max(title.height(), s.badgeHeight()) + s.margin/3
}
