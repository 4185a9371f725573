package sheets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

// cuts has the numbers of cards that a piece of each game may hold.
var cuts = map[bingo.Variant][]int{
	bingo.Balls90: {1, 2, 3, 6, 12},
	bingo.Balls75: {1, 2, 3, 4, 6, 8, 9, 12, 15, 18},
	bingo.Balls80: {1, 2, 3, 4, 6, 8, 9, 12, 15, 18},
	bingo.Balls30: {1, 2, 3, 4, 6, 8, 9, 12, 15, 18},
}

// usualCut is the commonest cut of every game.
const usualCut = 6

// Variant returns the game, which [Design.Balls] may leave unsaid.
func (d *Design) Variant() bingo.Variant { return cmp.Or(d.Balls, bingo.Balls90) }

// CardsPerPiece returns the cut, which [Design.On] may leave unsaid.
func (d *Design) CardsPerPiece() int { return cmp.Or(d.On, usualCut) }

// SerialsPerBlock returns the fewest pieces that hold whole series. It is more
// than 1 only where a series of 90 balls is cut apart.
func (d *Design) SerialsPerBlock() int {
	pieces := 1
	for pieces*d.CardsPerPiece()%d.Variant().CardsPerSeries() != 0 {
		pieces++
	}
	return pieces
}

func (d *Design) cardsPerBlock() int { return d.SerialsPerBlock() * d.CardsPerPiece() }

func (d *Design) validateCut() error {
	usual := cuts[d.Variant()]
	switch {
	case usual == nil:
		return settingErrorf("balls", "there is no game of %d balls; use 90, 75, 80 or 30", d.Balls)
	case !slices.Contains(usual, d.CardsPerPiece()):
		others := strings.ReplaceAll(strings.Trim(fmt.Sprint(usual[:len(usual)-1]), "[]"), " ", ", ")
		return settingErrorf("on", "paper for %d balls is not cut %d-on; use %s or %d", d.Variant(), d.On, others, usual[len(usual)-1])
	}
	return nil
}

// pieceIsSeries reports whether a piece is one series of 90 balls.
func (d *Design) pieceIsSeries() bool { return d.pieceIsStrip() && !d.Loose }

// pieceIsStrip reports whether a piece is six cards of 90 balls.
func (d *Design) pieceIsStrip() bool {
	return d.Variant() == bingo.Balls90 && d.CardsPerPiece() == bingo.CardsPerSeries
}

// pieceName names one piece and several, for a message.
func (d *Design) pieceName() (one, many string) {
	if d.pieceIsSeries() {
		return "series", "series"
	}
	return fmt.Sprintf("%d-on piece", d.CardsPerPiece()), "pieces"
}

// fewer says what to have fewer of, for larger cards.
func (d *Design) fewer() string {
	if d.pieceIsSeries() {
		return "series per sheet"
	}
	return "cards on a sheet"
}
