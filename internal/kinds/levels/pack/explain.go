package pack

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// These match how the engine writes a symbol and a position.
var (
	symbolInReason   = regexp.MustCompile(`\bsymbol \d+`)
	positionInReason = regexp.MustCompile(`\(-?\d+,-?\d+,-?\d+\)`)
)

// Explain rewords what the engine says of the level's board, with the symbols and
// the units that the pack has.
func (e Entry) Explain(reason string) string {
	_, own, _ := e.decode(e.keys()) // Tiles that cannot be read have no names.
	return explain(reason, own.symbols, e.reading.Units)
}

func explain(reason string, names symbolNames, units Units) string {
	if units == Tiles {
		reason = strings.Replace(reason, "2 units wide and 2 high", "1 unit wide and 1 high", 1)
		reason = positionInReason.ReplaceAllStringFunc(reason, func(text string) string {
			var p mahjong.Position
			if _, err := fmt.Sscanf(text, "(%d,%d,%d)", &p.X, &p.Y, &p.Z); err != nil {
				return text
			}
			return fmt.Sprintf("(%s,%s,%d)", units.write(p.X), units.write(p.Y), p.Z)
		})
	}
	if names == nil {
		return reason
	}
	return symbolInReason.ReplaceAllStringFunc(reason, func(text string) string {
		number, _ := strconv.Atoi(strings.TrimPrefix(text, "symbol "))
		name := string(names.of(mahjong.Symbol(number)))
		if isString(name) {
			name = fmt.Sprintf("%.30q", stringOf(name))
		}
		return "symbol " + name
	})
}
