package skeletonfile

import (
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// positionAttributes lists those of each element that places tiles.
var positionAttributes = map[string][]string{
	"layer":  {"z"},
	"tile":   {"x", "y", "z"},
	"row":    {"left", "right", "y", "z"},
	"column": {"x", "top", "bottom", "z"},
	"block":  {"left", "right", "top", "bottom", "z"},
}

// An element is a start tag. Its names are in lower case, since GNOME ignores
// their case.
type element struct {
	name       string
	line       int
	attributes map[string]string
}

func newElement(tag xml.StartElement, line int) (element, error) {
	e := element{strings.ToLower(tag.Name.Local), line, map[string]string{}}
	for _, a := range tag.Attr {
		name, value := strings.ToLower(a.Name.Local), strings.TrimSpace(a.Value)
		if name == "xmlns" || a.Name.Space == "xmlns" {
			continue
		}
		if first, repeated := e.attributes[name]; repeated && first != value {
			return e, fmt.Errorf("this <%.40s> has %.40s twice, as %.20q and %.20q; remove one", e.name, name, first, value)
		}
		e.attributes[name] = value
	}
	return e, nil
}

// unknownAttributes returns the names of those that are not among known.
func (e element) unknownAttributes(known ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.attributes)), func(name string) bool {
		return name == "id" || slices.Contains(known, name)
	})
}

// checkPositionAttributes refuses an unknown attribute that may stand for a
// missing one, which would be read as 0. It notes any other.
func (e element) checkPositionAttributes(n *notes) error {
	known := positionAttributes[e.name]
	isMissing := func(name string) bool { return e.attributes[name] == "" }
	for _, name := range e.unknownAttributes(known...) {
		if _, isNumber := userfile.Decimal(e.attributes[name]); isNumber && slices.ContainsFunc(known, isMissing) {
			return fmt.Errorf("<%s> has no attribute %.40q; remove it, or use one of %s", e.name, name, strings.Join(known, ", "))
		}
		e.noteIgnored(n, name)
	}
	return nil
}

func (e element) noteIgnored(n *notes, attribute string) {
	n.add(e.line, "ignored the attribute %.40q, which <%s> does not have; check its spelling", attribute, e.name)
}

// number returns an attribute times units, which must be whole. A missing one is 0.
func (e element) number(name string, units float64) (int, error) {
	text, given := e.attributes[name]
	if !given {
		return 0, nil
	}
	n, ok := userfile.ScaledNumber(text, units)
	if !ok || max(n, -n) > mahjong.MaxCoordinate {
		return 0, fmt.Errorf("%s=%.20q is not a position; use a multiple of %g within %g of 0", name, text, 1/units, mahjong.MaxCoordinate/units)
	}
	return n, nil
}
