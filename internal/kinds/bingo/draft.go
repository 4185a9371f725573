package bingo

import (
	"cmp"
	"context"
	"io/fs"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"

	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// Draft implements [options.Set].
func (o *Options) Draft(_ context.Context, files fs.FS) (jobs.Draft, problem.Warnings, error) {
	draft, err := o.draft(files)
	if err != nil {
		return jobs.Draft{}, nil, err
	}
	return draft, logoWarnings(draft, o.Look.Logo), nil
}

func (o *Options) draft(files fs.FS) (jobs.Draft, error) {
	p := parameters{Series: o.Series, Batch: o.Batch, Unique: o.Unique}
	var err error
	if p.Options, err = o.fishing(); err != nil {
		return jobs.Draft{}, err
	}
	if p.Design, err = o.design(); err != nil {
		return jobs.Draft{}, err
	}
	if o.Proof && o.Registry != "" {
		// A proof joins no registry, but should fail wherever its order would.
		if err := o.Registry.Validate(); err != nil {
			return jobs.Draft{}, problem.In("registry", err)
		}
	}
	draft, err := options.NewDraft(p)
	if err != nil {
		return jobs.Draft{}, err
	}
	if p.needsFallbackFont() {
		draft.Engine = max(draft.Engine, fallbackFontEngine)
	}
	draft.Registry = o.Registry
	var logo []byte
	if o.Look.Logo != "" {
		if logo, err = userfile.Read(files, o.Look.Logo, render.MaxLogoBytes); err != nil {
			return jobs.Draft{}, problem.In("logo", err)
		}
		draft.Inputs = jobs.Inputs{logoInput: logo}
	}
	if o.Proof {
		// Each change of the design gets a name of its own, so that a customer
		// can ask for proof after proof.
		draft.Registry = ""
		draft.NameSuffix = "-proof-" + string(jobs.DigestOf(append(logo, draft.Parameters...))[:6])
	}
	return draft, nil
}

func (o *Options) fishing() (bingo.Options, error) {
	const otherMethod = "it belongs to the other method; add {method} pool"
	fishing := bingo.Options{Rules: bingo.Rules(strings.ToLower(o.Rules)), Method: o.Method}
	switch {
	case o.Method == bingo.Pool:
		fishing.Pool, fishing.PerCatch = *cmp.Or(o.Pool, new(30)), *cmp.Or(o.PerCatch, new(2))
	case o.Pool != nil:
		return fishing, problem.Invalid("pool", otherMethod)
	case o.PerCatch != nil:
		return fishing, problem.Invalid("per-catch", otherMethod)
	}
	return fishing, nil
}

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
		Language: sheets.Language(strings.ToLower(look.Lang)), FirstSerial: look.FirstSerial, Barcode: look.Barcode, Proof: o.Proof,
	}
	if press.SeriesPerSheet > 1 {
		design.Gutter = press.Gutter
	}
	return design, err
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
