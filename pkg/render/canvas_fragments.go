package render

import (
	"strconv"

	"github.com/tirada/tirada/pkg/render/internal/fragment"
	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A fragmentKind is a part of the operators that long runs of pages repeat. Its
// operands, a, b and c, are in dots and as PDF has them.
type fragmentKind uint64

const (
	numberFragment     fragmentKind = iota + 1 // a
	indexFragment                              // a, as a whole number
	beginShowFragment                          // Td( and the byte a
	lineFragment                               // a Td( and the byte b
	firstShowFragment                          // a b Td( and the byte c
	nextShowFragment                           // )Tj a b Td( and the byte c
	firstPlaceFragment                         // q 1 0 0 1 a
	nextPlaceFragment                          // Do Q q 1 0 0 1 a
	spacedFragment                             // a, between spaces
	heightFragment                             // a re
	rectFragment                               // a b c re
)

// The words, which have no operands.
const (
	endShowWord = iota
	formWord
	endPlaceWord
)

type words [endPlaceWord + 1]*fragment.Fragment

func newWords() words {
	word := func(text string) *fragment.Fragment { return fragment.New([]byte(text)) }
	return words{endShowWord: word(")Tj\n"), formWord: word(" cm /X"), endPlaceWord: word(" Do Q\n")}
}

// use adds a fragment to the content.
func (c *Canvas) use(f *fragment.Fragment) {
	c.uses = append(c.uses, fragment.Use{At: len(c.content), Fragment: f})
}

func (c *Canvas) useTwo(first, second *fragment.Fragment) {
	c.uses = append(c.uses, fragment.Use{At: len(c.content), Fragment: first}, fragment.Use{At: len(c.content), Fragment: second})
}

// useRects adds the path of some rectangles. Bars come in rows, and in a few widths.
func (c *Canvas) useRects(rects []Rect) {
	type lastRect struct {
		y, height Length
		width     int64
		rest      *fragment.Fragment
	}
	var byWidth [7]lastRect
	uses, at := c.uses, len(c.content)
	for _, r := range rects {
		left := r.X.dots()
		width := r.Right().dots() - left
		last := &byWidth[uint32(width)%uint32(len(byWidth))]
		if last.rest == nil || last.y != r.Y || last.height != r.H || last.width != width {
			bottom := r.Bottom().dots()
			*last = lastRect{r.Y, r.H, width, c.doc.fragment(rectFragment, -bottom, width, bottom-r.Y.dots())}
		}
		first := c.doc.fragments.Get(fragmentKey(numberFragment, left, 0, 0))
		if first == nil { // as in Show
			first = c.doc.fragment(numberFragment, left, 0, 0)
		}
		uses = append(uses, fragment.Use{At: at, Fragment: first}, fragment.Use{At: at, Fragment: last.rest})
	}
	c.uses = uses
}

// fragment returns the document's fragment of a kind with these operands.
func (d *Document) fragment(kind fragmentKind, a, b, c int64) *fragment.Fragment {
	key := fragmentKey(kind, a, b, c)
	f := d.fragments.Get(key)
	if f == nil {
		f = d.newFragment(kind, a, b, c)
		d.fragments.Put(key, f)
	}
	return f
}

// fragmentKey returns 0, which no cache keeps, if an operand is over 1.8 m.
func fragmentKey(kind fragmentKind, a, b, c int64) uint64 {
	const bits, offset = 20, 1 << 19
	x, y, z := uint64(a+offset), uint64(b+offset), uint64(c+offset)
	if (x|y|z)>>bits != 0 {
		return 0
	}
	return uint64(kind)<<(3*bits) | x<<(2*bits) | y<<bits | z
}

// newFragment leaves the space after a number to the part that follows, which is
// more often a repeat.
func (d *Document) newFragment(kind fragmentKind, a, b, c int64) *fragment.Fragment {
	number := func(n int64) *fragment.Fragment { return d.fragment(numberFragment, n, 0, 0) }
	between := func(before string, n int64, after string) *fragment.Fragment {
		return fragment.New(append(pdf.AppendHundredths([]byte(before), n), after...))
	}
	switch kind {
	case numberFragment:
		text := pdf.AppendHundredths(nil, a)
		return fragment.New(text[:len(text)-1])
	case indexFragment:
		return fragment.New(strconv.AppendInt(nil, a, 10))
	case lineFragment:
		return fragment.Join(d.fragment(spacedFragment, a, 0, 0), d.fragment(beginShowFragment, b, 0, 0))
	case beginShowFragment:
		return fragment.New(append([]byte("Td("), byte(a)))
	case firstShowFragment:
		return fragment.Join(number(a), d.fragment(lineFragment, b, c, 0))
	case nextShowFragment:
		return fragment.Join(d.words[endShowWord], number(a), d.fragment(lineFragment, b, c, 0))
	case firstPlaceFragment:
		return between("q 1 0 0 1 ", a, "")
	case nextPlaceFragment:
		return fragment.Join(d.words[endPlaceWord], d.fragment(firstPlaceFragment, a, 0, 0))
	case heightFragment:
		return between(" ", a, "re ")
	case spacedFragment:
		return between(" ", a, "")
	case rectFragment:
		return fragment.Join(d.fragment(spacedFragment, a, 0, 0), number(b), d.fragment(heightFragment, c, 0, 0))
	}
	panic("render: unknown kind of fragment")
}
