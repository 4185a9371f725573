package paper

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// Customer is the design that a customer brought.
type Customer struct {
	// Front, Cover and Back are the files of artwork. Each may be nil.
	Front, Cover, Back *pdfread.Source
	// Piece is the size of a trimmed piece, and CardArea the part of it that is
	// white. The piece's top left corner is the origin.
	Piece    pdfread.Point
	CardArea pdfread.Rect
	// FlipShortEdge says how the press turns a sheet over.
	FlipShortEdge bool
	// OwnFont says that the digits may be of any shape.
	OwnFont bool
}

// cutTolerance is how far artwork may be from the size of its piece, in points.
const cutTolerance = 2.1

// An outline is where a trimmed piece lies on a page, with a step towards its head.
type outline struct {
	trim pdfread.Rect
	up   pdfread.Point
}

func (c *Customer) outlineOf(p *piece) outline {
	trim := pdfread.Rect{Min: pdfread.Point{Y: -c.Piece.Y}, Max: pdfread.Point{X: c.Piece.X}}
	return outline{p.matrix().ApplyRect(trim), pdfread.Point{X: -p.along.Y, Y: p.along.X}}
}

// turnedOver returns where an outline is once the press has turned its sheet over.
func (c *Customer) turnedOver(o outline, sheet pdfread.Rect) outline {
	aboutUpright := sheet.Height() >= sheet.Width()-tolerance
	if c.FlipShortEdge {
		aboutUpright = !aboutUpright
	}
	turn := pdfread.Matrix{A: 1, D: -1, F: sheet.Min.Y + sheet.Max.Y}
	if aboutUpright {
		turn = pdfread.Matrix{A: -1, D: 1, E: sheet.Min.X + sheet.Max.X}
	}
	return outline{turn.ApplyRect(o.trim), pdfread.Point{X: o.up.X * turn.A, Y: o.up.Y * turn.D}}
}

// checkArtwork wants each outline filled with the artwork from source, and no other
// artwork. It returns the artwork of each.
func checkArtwork(placed []*pdfread.Shape, outlines []outline, source *pdfread.Source) ([]*pdfread.Shape, error) {
	if source == nil {
		outlines = nil
	}
	if len(placed) != len(outlines) {
		return nil, fmt.Errorf("it has artwork in %d places and should have it in %d", len(placed), len(outlines))
	}
	var found []*pdfread.Shape
	for _, o := range outlines {
		inside := o.trim.Inset(cutTolerance)
		touching := slices.DeleteFunc(slices.Clone(placed), func(s *pdfread.Shape) bool { return !s.Bounds.Overlaps(inside) })
		switch {
		case len(touching) != 1 || !touching[0].Bounds.Contains(inside):
			return nil, errors.New("its artwork is not where the piece is")
		case *touching[0].Source != *source:
			return nil, errors.New("its artwork is from another file")
		case !isUpright(touching[0], o.up):
			return nil, errors.New("its artwork is the wrong way up")
		}
		found = append(found, touching[0])
	}
	return found, nil
}

func isUpright(artwork *pdfread.Shape, up pdfread.Point) bool {
	bottomLeft, topLeft := artwork.Points[0], artwork.Points[3]
	x, y := topLeft.X-bottomLeft.X, topLeft.Y-bottomLeft.Y
	return near(x*up.X+y*up.Y, math.Hypot(x, y))
}

// checkFronts checks the artwork under a sheet's pieces, and the white area on it.
func (c *Customer) checkFronts(s *sheet, outlines []outline, game int) error {
	source, grounds := c.Front, len(s.pieces)
	if game == cover {
		source = c.Cover
	}
	if game == cover || source == nil {
		grounds = 0
	}
	found, err := checkArtwork(s.artwork, outlines, source)
	switch {
	case err != nil:
		return err
	case len(s.grounds) > grounds:
		return errStrayShape
	}
	for i, artwork := range found {
		p := &s.pieces[i]
		if artwork.Order > p.order {
			return errors.New("its artwork covers what is printed on it")
		}
		area := p.matrix().ApplyRect(c.CardArea)
		// Nothing may lie between the artwork and the white, which would hide it.
		isGround := func(g *pdfread.Shape) bool { return g.Order == artwork.Order+1 && nearRect(g.Bounds, area) }
		if game != cover && (!slices.ContainsFunc(s.grounds, isGround) || !area.Inset(-tolerance).Contains(p.onSheet)) {
			return errors.New("its cards are not on white in the card area")
		}
	}
	return nil
}
