package book

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/render"
)

// A heading is a title broken into lines.
type heading struct {
	lines []string
	size  render.Length
}

func (h heading) leading() render.Length { return h.size * 5 / 4 }
func (h heading) height() render.Length  { return render.Length(len(h.lines)) * h.leading() }

// fitHeading finds the largest size at which text fits in the given number of
// lines. It splits a word only at the smallest size.
func fitHeading(s style, text string, sizes sizeRange, width render.Length, lines int) (heading, error) {
	if err := s.bold.Check(text); err != nil {
		return heading{}, err
	}
	for size := max(sizes.most, sizes.least); size >= sizes.least; size -= pt {
		h := heading{s.bold.Wrap(text, size, width), size}
		whole := slices.Equal(strings.Fields(strings.Join(h.lines, " ")), strings.Fields(text))
		if len(h.lines) <= lines && (whole || size-pt < sizes.least) {
			return h, nil
		}
	}
	return heading{}, fmt.Errorf("%.40q… is too long for the page; shorten it", text)
}

// fitTitle prefers one line, and leaves room for the longest puzzle number.
func fitTitle(s style, text string, largest render.Length) (heading, error) {
	width := s.width - s.badgeWidth("00000") - s.small
	if title, err := fitHeading(s, text, sizeRange{s.title.most * 3 / 4, largest}, width, 1); err == nil {
		return title, nil
	}
	title, err := fitHeading(s, text, sizeRange{s.title.least, s.title.most * 3 / 4}, width, 3)
	if err != nil {
		return heading{}, fmt.Errorf("the title %w", err)
	}
	return title, nil
}

// A paragraph is sentences broken into lines.
type paragraph struct {
	lines []string
	size  render.Length
}

func (s style) paragraph(text string, size, width render.Length) paragraph {
	return paragraph{s.plain.Wrap(text, size, width), size}
}

func (p paragraph) leading() render.Length { return p.size * 7 / 5 }
func (p paragraph) height() render.Length  { return render.Length(len(p.lines)) * p.leading() }
