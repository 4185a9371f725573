package check

import (
	"fmt"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

// gridRules has the side of each column grid, and how many balls a column draws from.
var gridRules = map[bingo.Variant]struct{ side, span int }{75: {5, 15}, 80: {4, 20}, 30: {3, 10}}

// ColumnGrid returns nil for a valid card of 75, 80 or 30 balls, and otherwise a
// [*Fault]. A column's numbers may come in any order.
func ColumnGrid(squares *bingo.Squares, variant bingo.Variant) error {
	rules := gridRules[variant]
	var seen [256]bool
	for i, number := range squares {
		if i >= rules.side*rules.side {
			if number != bingo.Blank {
				return &Fault{Reason: fmt.Sprintf("it has more than %d squares", rules.side*rules.side)}
			}
			continue
		}
		row, column := i/rules.side+1, i%rules.side+1
		lowest, highest := (column-1)*rules.span+1, column*rules.span
		switch isFree := variant == 75 && row == 3 && column == 3; {
		case isFree && number != bingo.Blank:
			return &Fault{Reason: fmt.Sprintf("the centre is free, and has the number %d", number)}
		case isFree:
		case number == bingo.Blank:
			return &Fault{Reason: fmt.Sprintf("row %d, column %d has no number", row, column)}
		case int(number) < lowest || int(number) > highest:
			return &Fault{Reason: fmt.Sprintf("%d is in column %d, which holds %d to %d", number, column, lowest, highest)}
		case seen[number]:
			return &Fault{Reason: fmt.Sprintf("%d comes twice on the card", number)}
		}
		seen[number] = true
	}
	return nil
}
