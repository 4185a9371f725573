package skeletonfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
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

func parseGNOME(text string, n *notes) ([]*rawSkeleton, error) {
	text = xmlComment.ReplaceAllStringFunc(text, func(comment string) string {
		return strings.Repeat("\n", strings.Count(comment, "\n"))
	})
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }

	maps := gnomeMaps{notes: n}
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
			err = maps.start(token, line)
		case xml.EndElement:
			maps.end(strings.ToLower(token.Name.Local))
		case xml.CharData:
			// A tag that has lost its "<" is text, and its tiles would be lost too.
			if stray := strings.TrimLeftFunc(string(token), unicode.IsSpace); stray != "" {
				line -= strings.Count(stray, "\n")
				err = checkStrayText(n, strings.TrimSpace(stray), line)
			}
		}
		if err != nil {
			return nil, lineError{line, err}
		}
	}
}

func checkStrayText(n *notes, text string, line int) error {
	if strings.ContainsAny(text, "=>") {
		return fmt.Errorf("%.40q is not a tag; start it with <, or remove it", text)
	}
	n.add(line, "ignored the text %.40q; put a remark between <!-- and -->", text)
	return nil
}

// gnomeMaps collects the maps of a file, element by element.
type gnomeMaps struct {
	raws []*rawSkeleton
	// open is the map being read, and layers the z of each enclosing layer.
	open   *rawSkeleton
	layers []int
	notes  *notes
}

func (m *gnomeMaps) start(tag xml.StartElement, line int) error {
	e, err := newElement(tag, line)
	if err != nil {
		return err
	}
	name := e.name
	_, isTiles := edgeAttributes[name]
	switch {
	case name == "map" && m.open == nil:
		// Older files mark the name for translation with an underscore.
		m.open = &rawSkeleton{name: cmp.Or(e.attributes["name"], e.attributes["_name"])}
		for _, unknown := range e.unknownAttributes("name", "_name", "scorename") {
			e.noteIgnored(m.notes, unknown)
		}
		m.raws, m.layers = append(m.raws, m.open), []int{0}
		return nil
	case m.open == nil && isTiles:
		return fmt.Errorf("<%s> is outside any <map>", name)
	case m.open == nil && name == "mahjongg":
		return nil
	case m.open == nil:
		m.notes.add(line, "ignored <%.40s>, which is not a <map>; check its spelling", name)
		return nil
	case !isTiles && name != "layer":
		return fmt.Errorf("<%.40s> does not belong in a <map>; use layer, tile, row, column or block", name)
	}

	if err := e.checkPositionAttributes(m.notes); err != nil {
		return err
	}
	z := m.layers[len(m.layers)-1]
	if _, given := e.attributes["z"]; given {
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
	for i, edge := range edgeAttributes[e.name] {
		if at[i], err = e.number(edge, 2); err != nil {
			return err
		}
	}
	left, right, top, bottom := at[0], at[1], at[2], at[3]
	if right < left || bottom < top {
		return fmt.Errorf("this <%s> ends before it starts, so it has no tiles; swap its ends", e.name)
	}
	if (right-left)%2 != 0 || (bottom-top)%2 != 0 {
		m.notes.add(e.line, "the ends of this <%s> are not a whole number of tiles apart, so it stops half a tile short; move one end", e.name)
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
