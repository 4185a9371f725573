package truetype

import (
	"strings"

	"golang.org/x/image/font/sfnt"
)

// WebSubset returns a font file with only the given characters, for a browser.
// They are as for [Font.Subset].
func (f *Font) WebSubset(characters string) (ttf []byte, err error) {
	defer recoverAs(&err)
	return f.cut(characters)
}

// Family returns the name under which the font is installed, with only letters,
// digits and spaces.
func (f *Font) Family() string {
	family, _ := f.outlines.Name(nil, sfnt.NameIDFamily) // a font may have none
	return strings.Map(func(r rune) rune {
		if r == ' ' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, family[:min(len(family), 63)])
}

// IsBold reports whether the font's name says that it is bold.
func (f *Font) IsBold() bool { return strings.Contains(f.name, "Bold") }
