package bingo

import (
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// designWarnings lays a draft out, to judge it as it will print. It says nothing
// of a draft that cannot be printed, which planning refuses.
func (o *Options) designWarnings(draft jobs.Draft, d *design) (warnings problem.Warnings) {
	s, err := readSpec(jobs.Order{Parameters: draft.Parameters})
	if err != nil || s.DataOnly {
		return nil
	}
	printer, err := s.newPrinter(d)
	if err != nil {
		return nil
	}
	for _, cause := range printer.LogoWarnings() {
		warnings.Add("logo", o.Look.Logo, "%w", cause)
	}
	for _, warning := range printer.Warnings() {
		option := problem.Option(warning.Setting)
		warnings.Add(option, o.Look.pathOf(option), "%w", warning.Err)
	}
	s.warnOfWaste(&warnings)
	return warnings
}

// warnOfWaste tells of paper that a rounder number would have filled.
func (s *spec) warnOfWaste(warnings *problem.Warnings) {
	run, on := &s.run, s.CardsPerPiece()
	if short := run.Cards % on; short > 0 {
		warnings.Add("on", "", "the last piece holds %s and not %d; %s cards would fill it",
			phrase.Counted(short, "card"), on, phrase.Grouped(run.Serials*on))
	}
	oneFile := *run
	oneFile.PerFile = run.Serials
	if wasted := run.Whole().Sheets.Len() - oneFile.Whole().Sheets.Len(); wasted > 0 {
		// A file must hold whole series and whole books, as well as whole sheets.
		step := run.SeriesPerSheet
		for step%s.SerialsPerBlock() != 0 {
			step += run.SeriesPerSheet
		}
		warnings.Add("batch", "", "each file ends on a part-filled sheet, which wastes %s in all; {batch} %d fills every sheet",
			phrase.Counted(wasted, "sheet"), max(1, run.PerFile/step)*step*s.Games())
	}
}
