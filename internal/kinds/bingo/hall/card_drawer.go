package hall

import (
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// A cardDrawer draws small cards in one document.
type cardDrawer struct {
	*Order
	serials sheets.Range
	// places has a cell for each card of a page, with the gap after it.
	places grid
	// squares is a card's grid, from the corner of its place, and lines draws it.
	squares grid
	lines   render.Form
	balls   []*render.Label
	// games has what the note under a card says of each game.
	games []string
}

const (
	ballSize, noteSize         = 8 * pt, 6 * pt
	gapAcross, gapDown         = 3 * mm, 2 * mm
	numberHeight, serialHeight = 17 * mm / 5, 13 * mm / 5
)

func newCardDrawer(o *Order, doc *render.Document) *cardDrawer {
	variant, layout, body := o.Variant(), bookLayouts[o.Variant()], o.body()
	body.W += gapAcross
	d := &cardDrawer{Order: o, serials: o.Whole().Serials, places: grid{body, layout.across, layout.down}}
	place := d.places.cell(0)
	area := render.Rect{Y: numberHeight, W: place.W - gapAcross, H: place.H - numberHeight - serialHeight - gapDown}
	d.squares = grid{area, variant.Columns(), variant.Rows()}
	d.lines = doc.Shapes(func(c *render.Canvas) {
		if variant.HasFreeCentre() {
			c.Fill(d.squares.cell(variant.Rows()*variant.Columns()/2), render.Black.Tint(25))
		}
		d.squares.draw(c, render.Pen{Width: pt / 3, Colour: render.Black.Tint(55)}, render.Pen{Width: 3 * pt / 5})
	})
	d.balls = make([]*render.Label, int(variant)+1)
	for ball := 1; ball < len(d.balls); ball++ {
		d.balls[ball] = doc.Label(strconv.Itoa(ball), regular(ballSize, render.Centre))
	}
	d.nameGames()
	return d
}

// nameGames leaves out the games' colours where a card is too narrow for them.
func (d *cardDrawer) nameGames() {
	fit := true
	for game := 1; game <= d.Games(); game++ {
		d.games = append(d.games, d.gameName(game))
		fit = fit && render.Regular().Width(d.note(d.serials.Last, game), noteSize) <= d.squares.W
	}
	for i := 0; !fit && i < len(d.games); i++ {
		d.games[i], _, _ = strings.Cut(d.games[i], ",")
	}
}

// note returns the line under a card.
func (d *cardDrawer) note(serial, game int) string {
	if d.DataOnly {
		return d.games[game-1]
	}
	return strings.TrimSuffix(d.words().serial+" "+padded(serial, d.serials)+" · "+d.games[game-1], " · ")
}

// drawPage runs the cards down each column in turn, as in a directory.
func (d *cardDrawer) drawPage(c *render.Canvas, cards []Card) {
	for i := range cards {
		place := d.places.cell(i%d.places.rows*d.places.columns + i/d.places.rows)
		d.drawCard(c, render.Point{X: place.X, Y: place.Y}, &cards[i])
	}
}

func (d *cardDrawer) drawCard(c *render.Canvas, at render.Point, card *Card) {
	c.Place(at, d.lines)
	head := at.Add(0, numberHeight/2)
	c.Text(head, padded(card.Number, d.Numbers), bold(8*pt, render.Left))
	c.Text(head.Add(d.squares.W, 0), card.Code.String(), regular(7*pt, render.Right))
	for i, ball := range card.Squares[:d.squares.rows*d.squares.columns] {
		if ball != bingo.Blank {
			centre := d.squares.cell(i).Centre()
			c.Show(at.Add(centre.X, centre.Y), d.balls[ball])
		}
	}
	c.Text(at.Add(0, d.squares.Bottom()+serialHeight*11/20), d.note(card.Serial, card.Game), regular(noteSize, render.Left))
}
