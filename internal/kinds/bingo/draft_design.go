package bingo

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

func (o *Options) design() (sheets.Design, error) {
	press, look := &o.Press, &o.Look
	if press.CutAndStack && press.SeriesPerSheet == 1 {
		return sheets.Design{}, problem.Invalid("cut-and-stack", "with one series on a sheet there are no piles; add {series-per-sheet}")
	}
	colours, err := look.colours()
	design := sheets.Design{
		Paper: press.Paper, Bleed: press.Bleed, CropMarks: press.CropMarks, Condition: press.OutputCondition,
		SeriesPerSheet: press.SeriesPerSheet, CutSize: press.CutSize, CutAndStack: press.CutAndStack,
		Colours: colours, LogoInColour: look.LogoInColour,
		Title: strings.TrimSpace(look.Title), Footer: strings.TrimSpace(look.Footer), Price: strings.TrimSpace(look.Price),
		Language: sheets.Language(strings.ToLower(look.Lang)), Barcode: look.Barcode, Proof: o.Proof,
	}
	if press.SeriesPerSheet > 1 {
		design.Gutter = press.Gutter
	}
	// Released orders have neither key, so both are left out at their defaults.
	if o.Balls != bingo.Balls90 {
		design.Balls = o.Balls
	}
	if o.On != design.CardsPerPiece() {
		design.On = o.On
	}
	return design, cmp.Or(err, onLimit.Check(o.On))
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

// readDesignFiles returns the files that the design names, or nil if it names none.
func (o *Options) readDesignFiles(files fs.FS) (jobs.Inputs, error) {
	if o.Look.Logo == "" {
		return nil, nil
	}
	logo, err := userfile.Read(files, o.Look.Logo, render.MaxLogoBytes)
	return jobs.Inputs{logoInput: logo}, problem.In("logo", err)
}

// proofSuffix gives each change of the design a name of its own, so that a
// customer can ask for proof after proof.
func proofSuffix(draft jobs.Draft) string {
	return "-proof-" + string(jobs.DigestOf(slices.Concat(draft.Inputs[logoInput], draft.Parameters))[:6])
}

// needsFallbackFont reports whether the user's text has a character that
// Liberation Sans lacks.
func (p *parameters) needsFallbackFont() bool {
	return render.Regular().Check(p.Title+" "+p.Price+" "+p.Footer) != nil
}
