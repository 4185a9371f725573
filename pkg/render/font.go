package render

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/sfnt"

	"github.com/tirada/tirada/pkg/render/internal/truetype"
)

// MaxFontBytes is the size of the largest font file that [ParseFont] accepts.
const MaxFontBytes = 32 << 20

// A Font is a TrueType or OpenType font. Documents embed only the glyphs that
// they use.
type Font struct {
	file *truetype.Font

	// These are set only in a font from [Font.WithFallback]. primary has the same
	// file, and fallback prints what that lacks.
	primary  *Font
	fallback func() *Font

	// advances has the width of each character below U+10000, in thousandths of
	// the size. A block is filled in when it is first needed.
	advances [256]atomic.Pointer[[256]int16]
}

// unprintable is the advance of a character that fails [Font.Check].
const unprintable = -1

var (
	regular = builtInFont(liberationsansregular.TTF)
	bold    = builtInFont(liberationsansbold.TTF)
)

// Regular returns Liberation Sans, which has the Latin, Greek and Cyrillic
// alphabets and digits of one width.
func Regular() *Font { return regular() }

// Bold returns Liberation Sans Bold.
func Bold() *Font { return bold() }

func builtInFont(ttf []byte) func() *Font {
	return sync.OnceValue(func() *Font {
		file, err := truetype.Parse(ttf)
		if err != nil {
			panic("render: a built-in font is damaged: " + err.Error())
		}
		return &Font{file: file}
	})
}

// ParseFont reads a TrueType (.ttf) or OpenType (.otf) file, which the caller must
// not change afterwards. It refuses other formats, damaged files, and fonts whose
// licence flags forbid embedding.
func ParseFont(ttf []byte) (*Font, error) {
	if len(ttf) > MaxFontBytes {
		return nil, fmt.Errorf("the font is larger than %d MiB; use a smaller one", MaxFontBytes>>20)
	}
	if err := truetype.Validate(ttf); err != nil {
		return nil, err
	}
	file, err := truetype.Parse(ttf)
	if err != nil {
		return nil, truetype.Damaged(err)
	}
	f := &Font{file: file}
	if err := f.tryEmbedding(); err != nil {
		return nil, truetype.Damaged(err)
	}
	return f, nil
}

// PostScriptOutlines reports whether f has PostScript (CFF) outlines, as most .otf
// files do. They are embedded as TrueType outlines, to about a thousandth of the size.
func (f *Font) PostScriptOutlines() bool { return f.file.HasPostScriptOutlines() }

// tryEmbedding makes a subset of the font's first characters, so that a font that
// cannot be embedded is refused when it is read, and not in the middle of an order.
func (f *Font) tryEmbedding() error {
	if err := f.file.CheckNotdef(); err != nil {
		return err
	}
	const sampleSize = 200
	var sample []rune
	for r := rune(' '); r <= 0xFFFF && len(sample) < sampleSize; r++ {
		if f.advance(r) != unprintable && f.Check(string(r)) == nil {
			sample = append(sample, r)
		}
	}
	if len(sample) == 0 {
		return errors.New("it has no printable characters")
	}
	_, err := f.file.Subset(string(sample))
	return err
}

// Check reports why a line of text would not print properly in f: it is not
// UTF-8, or it has a control character (line breaks and tabs too), an emoji, a
// letter that f lacks, or a script that is written from right to left or whose
// letters change shape. Accents may be composed or decomposed.
func (f *Font) Check(text string) error {
	_, _, err := f.prepare(text)
	return err
}

// prepare returns text as it is printed, and its width in thousandths of the
// font's size. The error names the first character that cannot be printed, and
// such characters have no width.
func (f *Font) prepare(text string) (printed string, thousandths Length, err error) {
	if thousandths, ok := f.asciiWidth(text); ok {
		return text, thousandths, nil
	}
	// Text below U+0300, where the accents that combine begin, is already composed.
	const firstByteOfAccents = 0xCC
	for i := range len(text) {
		if text[i] >= firstByteOfAccents {
			text = toNFC(text)
			break
		}
	}
	for _, r := range text {
		if width := f.advance(r); width != unprintable {
			thousandths += Length(width)
		} else if err == nil {
			err = f.unprintableError(text, r)
		}
	}
	return text, thousandths, err
}

// asciiWidth is a short cut for the numbers and codes that most texts are. It reports
// false unless the text is printable ASCII, whose advances are at hand.
func (f *Font) asciiWidth(text string) (thousandths Length, ok bool) {
	block := f.advances[0].Load()
	for _, c := range []byte(text) {
		if block == nil || c >= utf8.RuneSelf || block[c] == unprintable {
			return 0, false
		}
		thousandths += Length(block[c])
	}
	return thousandths, true
}

// unprintableError explains why the character r of text cannot be printed.
func (f *Font) unprintableError(text string, r rune) error {
	if !utf8.ValidString(text) {
		return textError(text, "is not valid UTF-8; save or type it as UTF-8")
	}
	character := fmt.Sprintf("%U", r)
	if unicode.IsGraphic(r) && !unicode.IsMark(r) {
		character = fmt.Sprintf("%q (%U)", r, r)
	}
	if reason := unprintableReason(r); reason != "" {
		err := textError(text, "has "+character+", "+reason)
		if isRightToLeft(r) || unicode.In(r, shapedScripts...) {
			return fmt.Errorf("%w: %w", err, ErrScript)
		}
		return err
	}
	return textError(text, "has "+character+", which the font "+f.file.Name()+" lacks")
}

// Width returns the width of a line of text at a size. Characters that fail
// [Font.Check] count for nothing.
func (f *Font) Width(text string, size Length) Length {
	_, thousandths, _ := f.prepare(text)
	return size * thousandths / 1000
}

// CapHeight returns the height of capitals and digits at a size.
func (f *Font) CapHeight(size Length) Length { return size * Length(f.file.CapHeight()) / 1000 }

// Fit returns the greatest size, from smallest to largest, at which a line of
// text is no wider than width. It fails if the text fails [Font.Check] or is
// too wide even at the smallest size.
func (f *Font) Fit(text string, width, smallest, largest Length) (Length, error) {
	text, thousandths, err := f.prepare(text)
	if err != nil {
		return 0, err
	}
	if largest*thousandths <= width*1000 || thousandths == 0 {
		return largest, nil
	}
	if smallest*thousandths > width*1000 {
		characters := Length(len([]rune(text)))
		return 0, textError(text, fmt.Sprintf("is too long: it has %d characters and about %d fit in %v; shorten it",
			characters, max(0, characters*width*1000/max(1, smallest*thousandths)), width))
	}
	return max(smallest, width*1000/thousandths/dot*dot), nil
}

// Wrap breaks text into lines no wider than width: at spaces and line breaks,
// and inside a word only if the word is wider than a line. Nothing but spaces
// is dropped.
func (f *Font) Wrap(text string, size, width Length) []string {
	var lines []string
	for paragraph := range strings.Lines(toNFC(text)) {
		line := ""
		for word := range strings.FieldsFuncSeq(paragraph, breaksLine) {
			if line != "" {
				if longer := line + " " + word; f.Width(longer, size) <= width {
					line = longer
					continue
				}
				lines = append(lines, line)
			}
			parts := f.splitWord(word, size, width)
			lines, line = append(lines, parts[:len(parts)-1]...), parts[len(parts)-1]
		}
		lines = append(lines, line)
	}
	return lines
}

// breaksLine is false for a no-break space, unlike [unicode.IsSpace].
func breaksLine(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\n' }

// splitWord cuts a word into parts that fit, each of one character or more.
func (f *Font) splitWord(word string, size, width Length) []string {
	var parts []string
	start, thousandths := 0, Length(0)
	for i, r := range word {
		advance := Length(max(f.advance(r), 0))
		if thousandths += advance; i > start && size*thousandths/1000 > width {
			parts = append(parts, word[start:i])
			start, thousandths = i, advance
		}
	}
	return append(parts, word[start:])
}

// Truncate returns text if it fits in width, and otherwise as much of it as
// fits with "..." after it. It is for text that only informs, such as a name in
// a table; use [Font.Fit] for text that must be whole.
func (f *Font) Truncate(text string, size, width Length) string {
	if f.Width(text, size) <= width {
		return text
	}
	ellipsis := f.Printable("...")
	return f.splitWord(toNFC(text), size, width-f.Width(ellipsis, size))[0] + ellipsis
}

// Printable returns text with a question mark for each character that would
// fail [Font.Check], and a space for each tab or line break. It is for text
// that must not fail an order, such as a file's name in a report.
func (f *Font) Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case breaksLine(r):
			r = ' '
		case f.advance(r) == unprintable:
			r = '?'
		}
		if f.advance(r) == unprintable { // the font lacks the replacement too
			return -1
		}
		return r
	}, toNFC(text))
}

// advance returns the width of r in thousandths of the size, or unprintable.
func (f *Font) advance(r rune) int16 {
	if r > 0xFFFF {
		return unprintable
	}
	block := f.advances[r>>8].Load()
	if block == nil {
		block = new([256]int16)
		var buffer sfnt.Buffer
		for i := range block {
			block[i] = f.measure(&buffer, r&^0xFF|rune(i))
		}
		f.advances[r>>8].Store(block)
	}
	return block[r&0xFF]
}

// measure is advance without the cache.
func (f *Font) measure(buffer *sfnt.Buffer, r rune) int16 {
	if f.fallback != nil {
		return f.measureWithFallback(r)
	}
	width, err := f.file.Advance(buffer, r)
	if err != nil || unprintableReason(r) != "" {
		return unprintable
	}
	return int16(min(width, math.MaxInt16))
}
