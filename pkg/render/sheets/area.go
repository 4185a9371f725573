package sheets

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/tirada/tirada/pkg/render"
)

// An Area is a part of a piece, measured from its trimmed top left corner.
type Area render.Rect

// MarshalText returns the area as [Area.UnmarshalText] reads it, in millimetres.
func (a Area) MarshalText() ([]byte, error) {
	var parts [4][]byte
	for i, length := range []render.Length{a.X, a.Y, a.W, a.H} {
		parts[i], _ = length.MarshalText() // it never fails
	}
	return fmt.Appendf(nil, "%s,%s,%sx%s", parts[0], parts[1], strings.TrimSuffix(string(parts[2]), "mm"), parts[3]), nil
}

// UnmarshalText reads a left edge, a top edge and a size, as in 20mm,90mm,170x180mm.
// A number without a unit has that of the last, and otherwise is in millimetres.
func (a *Area) UnmarshalText(text []byte) error {
	malformed := fmt.Errorf("%.40q is not an area; write its left edge, top edge and size as 20mm,90mm,170x180mm", text)
	parts := strings.Split(strings.ToLower(strings.TrimSpace(string(text))), ",")
	if len(parts) != 3 {
		return malformed
	}
	width, height, _ := strings.Cut(strings.ReplaceAll(parts[2], "×", "x"), "x")
	unit := height[len(strings.TrimRightFunc(height, unicode.IsLetter)):]
	var lengths [4]render.Length
	for i, part := range []string{parts[0], parts[1], width, height} {
		if !strings.ContainsFunc(part, unicode.IsLetter) {
			part += unit
		}
		if lengths[i].UnmarshalText([]byte(part)) != nil {
			return malformed
		}
	}
	if lengths[2] == 0 || lengths[3] == 0 {
		return fmt.Errorf("%.40q has no room for cards; give its width and height, as in 20mm,90mm,170x180mm", text)
	}
	*a = Area{lengths[0], lengths[1], lengths[2], lengths[3]}
	return nil
}
