package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// fieldNames are a tile's fields, in the order of an array.
var fieldNames = [...]string{"x", "y", "z", "symbol"}

// A rawTile is a tile split into JSON values, of which a missing one is "".
type rawTile struct {
	text   string
	fields [len(fieldNames)]string
	// keys are the studio's own.
	keys object
	// heightFrom is the key that was followed, if "z" and "layer" differ.
	heightFrom string
}

// splitTile takes an array of four values, or an object.
func splitTile(text string) rawTile {
	t := rawTile{text: text, keys: objectOf(text)}
	if elements := elementsOf(text); len(elements) == len(t.fields) {
		copy(t.fields[:], elements)
		return t
	}
	for i, name := range fieldNames {
		t.fields[i] = t.keys.take(name)
	}
	t.takeLayer()
	t.takeNested("position")
	t.takeNested("pos")
	if t.fields[2] == "" {
		t.fields[2] = t.keys.take("layer")
	}
	return t
}

// takeLayer prefers a "layer" to the z of a position, which an engine's vector has
// whether or not the game uses it. A "z" of the tile itself comes before both.
func (t *rawTile) takeLayer() {
	layer, isWhole := Halves.read(t.keys.get("layer"))
	if !isWhole {
		return
	}
	followed, z := "z", t.fields[2]
	if z == "" {
		followed, z = "layer", cmp.Or(objectOf(t.keys.get("position")).get("z"), objectOf(t.keys.get("pos")).get("z"))
		t.fields[2] = t.keys.take("layer")
	}
	if height, isWhole := Halves.read(z); z != "" && (!isWhole || height != layer) {
		t.heightFrom = followed
	}
}

// takeNested finds the coordinates that are still missing in an inner object, and
// leaves the rest of that among the tile's keys.
func (t *rawTile) takeNested(key string) {
	position := objectOf(t.keys.get(key))
	before := len(position)
	for axis, name := range fieldNames[:3] {
		if t.fields[axis] == "" {
			t.fields[axis] = position.take(name)
		}
	}
	switch len(position) {
	case before:
	case 0:
		t.keys.take(key)
	default:
		t.keys.set(key, position.String())
	}
}

// isPlain reports whether the tile is an array of four whole numbers.
func (t rawTile) isPlain() bool {
	return isArray(t.text) && !slices.ContainsFunc(t.fields[:], func(field string) bool {
		_, whole := userfile.WholeNumber(field)
		return !whole
	})
}

// The errors of a tile follow the words `tile 5 is "…"`.
var errNotATile = errors.New(`write it as [x,y,z,symbol] or as {"x":0,"y":0,"z":0,"symbol":…}`)

func (t rawTile) position(units Units) (mahjong.Position, error) {
	if !isObject(t.text) && t.fields[0] == "" {
		return mahjong.Position{}, errNotATile
	}
	var at [3]int
	for axis, units := range [...]Units{units, units, Halves} {
		var onGrid bool
		at[axis], onGrid = units.read(t.fields[axis])
		_, onTileGrid := Tiles.read(t.fields[axis])
		switch name := fieldNames[axis]; {
		case onGrid:
		case t.fields[axis] == "":
			return mahjong.Position{}, fmt.Errorf("give it %q", name)
		case name == "z":
			return mahjong.Position{}, errors.New("give z in whole numbers, which count the layers")
		case units == Tiles:
			return mahjong.Position{}, fmt.Errorf("give %s in whole or half tiles, such as 2 or 2.5", name)
		case onTileGrid:
			return mahjong.Position{}, fmt.Errorf("give %s in whole numbers, where a tile is 2 units wide, or set the units to tiles", name)
		default:
			return mahjong.Position{}, fmt.Errorf("give %s in whole numbers, where a tile is 2 units wide", name)
		}
	}
	return mahjong.Position{X: at[0], Y: at[1], Z: at[2]}, nil
}

func (t rawTile) symbol() (symbol, error) {
	value := t.fields[3]
	if n, whole := userfile.WholeNumber(value); whole {
		return symbol(strconv.Itoa(n)), nil
	}
	if name := stringOf(value); name != "" {
		return symbol(quote(name)), nil
	}
	return "", errors.New(`give it a "symbol": a name or a whole number`)
}

// withSymbol returns the tile as it was written, but for its symbol.
func (t rawTile) withSymbol(s symbol) string {
	if old, err := t.symbol(); err == nil && old == s {
		return t.text
	}
	if isArray(t.text) {
		return arrayOf([]string{t.fields[0], t.fields[1], t.fields[2], string(s)})
	}
	tile := objectOf(t.text)
	tile.set("symbol", string(s))
	return tile.String()
}

// fault says what is wrong with the tile at an index.
func (t rawTile) fault(index int, cure error) error {
	return fmt.Errorf("tile %d is %s; %w", index, excerpt(t.text), cure)
}

// excerpt returns the start of a JSON value, fit for a message.
func excerpt(value string) string {
	value = compact(value)
	if !strings.Contains(value, `"`) {
		return fmt.Sprintf("%.40q", value)
	}
	// Quoting the whole would put a backslash before each of its own quotes.
	if start := fmt.Sprintf("%.70s", value); start != value {
		value = start + "…"
	}
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return '?'
		}
		return r
	}, value)
}
