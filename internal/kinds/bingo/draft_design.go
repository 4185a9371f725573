package bingo

import (
	"cmp"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

const usualGutter = 4 * render.Millimetre

func (o *Options) design() (sheets.Design, error) {
	press, look := &o.Press, &o.Look
	if err := o.checkDesignOptions(); err != nil {
		return sheets.Design{}, err
	}
	colours, err := look.colours()
	design := sheets.Design{
		Paper: press.Paper, Bleed: press.Bleed, CropMarks: press.CropMarks, Condition: press.OutputCondition,
		SeriesPerSheet: press.SeriesPerSheet, CutSize: press.CutSize, CutAndStack: press.CutAndStack,
		Colours: colours, LogoInColour: look.LogoInColour,
		Title: strings.TrimSpace(look.Title), Footer: strings.TrimSpace(look.Footer), Price: strings.TrimSpace(look.Price),
		Language: sheets.Language(strings.ToLower(look.Lang)), Barcode: look.Barcode,
		Margin: press.Margin, PerforationMarks: press.PerforationMarks, Set: strings.TrimSpace(look.Set), Maker: strings.TrimSpace(look.Maker),
		CardArea: look.CardArea, HasCover: look.Cover != "", HasBack: look.Back != "", FlipShortEdge: press.Flip == shortEdge,
		WholeProof: o.Proof && len(colours) > 1,
	}
	if press.SeriesPerSheet > 1 {
		design.Gutter = *cmp.Or(press.Gutter, new(usualGutter))
	}
	// Released orders have none of these keys, so they are left out at their defaults.
	if *o.Balls != bingo.Balls90 {
		design.Balls = *o.Balls
	}
	if o.On != design.CardsPerPiece() {
		design.On = o.On
	}
	if style := sheets.Style(strings.ToLower(string(look.Style))); style != usualStyle(*o.Balls) {
		design.Style = style
	}
	return design, cmp.Or(err, onLimit.Check(o.On))
}

func usualStyle(game bingo.Variant) sheets.Style {
	if game == bingo.Balls90 {
		return sheets.Plain
	}
	return sheets.Bold
}

// checkDesignOptions refuses an option that means nothing without another.
func (o *Options) checkDesignOptions() error {
	press, look := &o.Press, &o.Look
	hasArea := look.CardArea != sheets.Area{}
	switch {
	case press.CutAndStack && press.SeriesPerSheet == 1:
		return problem.Invalid("cut-and-stack", "with one series on a sheet there are no piles; add {series-per-sheet}")
	case look.Artwork != "" && !hasArea:
		return problem.Invalid("artwork", "say where the cards go on it, such as {card-area} 20mm,90mm,170x180mm")
	case look.Artwork == "" && hasArea:
		return problem.Invalid("card-area", "it places the cards on a customer's design; add {artwork}")
	case hasArea && press.Margin != nil && press.SeriesPerSheet == 1 && press.CutSize == render.Paper{}:
		return problem.Invalid("margin", "artwork fills a sheet that is not cut, and {card-area} places its cards; leave {margin} out")
	case look.Cover != "" && max(len(look.Colours), *cmp.Or(look.Games, new(1))) < 2:
		return problem.Invalid("cover", "only a book has a cover; add {games} or {colours}")
	case press.Flip == shortEdge && look.Back == "":
		return problem.Invalid("flip", "it says how to print the backs; add {back}")
	}
	return nil
}

// colours returns a colour for each game.
func (l *LookOptions) colours() ([]sheets.Colour, error) {
	games := *cmp.Or(l.Games, new(max(1, len(l.Colours))))
	option, names := problem.Option("colours"), l.Colours
	switch palette := sheets.Palette(); {
	case games < 1 || games > sheets.MaxGames:
		return nil, problem.Invalid("games", "%d is out of range; a book has up to %d games", games, sheets.MaxGames)
	case l.Colour != "" && (games > 1 || len(names) > 0 || strings.Contains(l.Colour, ",")):
		return nil, problem.Invalid("colour", "it is one colour for all, such as red or 0/100/90/0; for books, list the games' colours with {colours} alone")
	case len(names) > 0 && len(names) != games:
		return nil, problem.Invalid("games", "%d games need as many colours, and {colours} has %d; leave {games} out", games, len(names))
	case len(names) > 0:
	case games == 1:
		option, names = "colour", []string{cmp.Or(l.Colour, sheets.Black.String())}
	case games > len(palette):
		return nil, problem.Invalid("games", "only %d colours have names; for %d games list them with {colours}, such as red,blue,40/0/60/0", len(palette), games)
	default:
		return palette[:games], nil
	}
	colours := make([]sheets.Colour, len(names))
	for i, name := range names {
		var err error
		if colours[i], err = sheets.ParseColour(name); err != nil {
			return nil, problem.In(option, err)
		}
	}
	return colours, nil
}

// needsFallbackFont reports whether the user's text has a character that
// Liberation Sans lacks.
func (p *parameters) needsFallbackFont() bool {
	return render.Regular().Check(p.Title+" "+p.Price+" "+p.Footer+" "+p.Set+" "+p.Maker) != nil
}
