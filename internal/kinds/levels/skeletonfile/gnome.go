package skeletonfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// edgeAttributes names the attributes that hold an element's left, right, top and bottom.
var edgeAttributes = map[string][4]string{
	"tile":   {"x", "x", "y", "y"},
	"row":    {"left", "right", "y", "y"},
	"column": {"x", "x", "top", "bottom"},
	"block":  {"left", "right", "top", "bottom"},
}

// GNOME's own parser allows "--" inside a comment, and XML does not.
var xmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)

func parseGNOME(text string) ([]*rawSkeleton, error) {
	text = xmlComment.ReplaceAllStringFunc(text, func(comment string) string {
		return strings.Repeat("\n", strings.Count(comment, "\n"))
	})
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }

	var maps gnomeMaps
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return maps.raws, nil
		}
		line, _ := decoder.InputPos()
		if syntax := new(xml.SyntaxError); errors.As(err, &syntax) {
			return nil, errorAt(line, "the XML is cut short or broken: %s", syntax.Msg)
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = maps.start(element(token))
		case xml.EndElement:
			maps.end(token.Name.Local)
		}
		if err != nil {
			return nil, lineError{line, err}
		}
	}
}

// gnomeMaps collects the maps of a file, element by element.
type gnomeMaps struct {
	raws []*rawSkeleton
	// open is the map being read, and layers the z of each enclosing layer.
	open   *rawSkeleton
	layers []int
}

func (m *gnomeMaps) start(e element) (err error) {
	name := e.Name.Local
	_, isTiles := edgeAttributes[name]
	switch {
	case name == "map" && m.open == nil:
		// Older files mark the name for translation with an underscore.
		m.open = &rawSkeleton{name: cmp.Or(e.attribute("name"), e.attribute("_name"))}
		m.raws, m.layers = append(m.raws, m.open), []int{0}
		return nil
	case m.open == nil && isTiles:
		return fmt.Errorf("<%s> is outside any <map>", name)
	case m.open == nil:
		return nil
	case !isTiles && name != "layer":
		return fmt.Errorf("<%.40s> does not belong in a <map>; use layer, tile, row, column or block", name)
	}

	z := m.layers[len(m.layers)-1]
	if e.attribute("z") != "" {
		if z, err = e.number("z", 1); err != nil {
			return err
		}
	}
	if !isTiles {
		m.layers = append(m.layers, z)
		return nil
	}
	return m.addTiles(e, z)
}

func (m *gnomeMaps) addTiles(e element, z int) (err error) {
	var at [4]int
	for i, edge := range edgeAttributes[e.Name.Local] {
		if at[i], err = e.number(edge, 2); err != nil {
			return err
		}
	}
	left, right, top, bottom := at[0], at[1], at[2], at[3]
	if right < left || bottom < top {
		return fmt.Errorf("this <%s> ends before it starts, so it has no tiles; swap its ends", e.Name.Local)
	}
	for y := top; y <= bottom; y += 2 {
		for x := left; x <= right; x += 2 {
			if !m.open.add(x, y, z) {
				return nil
			}
		}
	}
	return nil
}

func (m *gnomeMaps) end(name string) {
	switch {
	case name == "map":
		m.open = nil
	case name == "layer" && m.open != nil:
		m.layers = m.layers[:len(m.layers)-1]
	}
}

type element xml.StartElement

func (e element) attribute(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// number returns an attribute times units, which must be whole. A missing one is 0.
func (e element) number(name string, units float64) (int, error) {
	text := cmp.Or(e.attribute(name), "0")
	n, err := strconv.ParseFloat(text, 64)
	if n *= units; err != nil || n != math.Trunc(n) || math.Abs(n) > mahjong.MaxCoordinate {
		return 0, fmt.Errorf("%s=%.20q is not a position; use a multiple of %g within %g of 0", name, text, 1/units, mahjong.MaxCoordinate/units)
	}
	return int(n), nil
}
