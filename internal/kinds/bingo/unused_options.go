package bingo

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
)

// warnOfUnused tells of options that change nothing. They are not refused, since one
// order file may serve several orders.
func (o *Options) warnOfUnused(warnings *problem.Warnings) {
	if !o.DataOnly {
		if o.Press.Gutter != nil && o.Press.SeriesPerSheet == 1 {
			warnings.Add("gutter", "", "it has no effect with one piece on a sheet; add {series-per-sheet}, or leave it out")
		}
		return
	}
	usual := options.WithDefaults(new(Options))
	if unused := slices.Concat(paperOptionsIn(o.Press, usual.Press), paperOptionsIn(o.Look, usual.Look)); len(unused) > 0 {
		list := "%s" + strings.Repeat(", %s", len(unused)-1)
		warnings.Add("data-only", "", "{data-only} prints no cards, so none will show "+list+"; give the design to the order that prints the cards", unused...)
	}
}

// usedWithoutPaper are the options that shape the data, or set up a hall's papers.
var usedWithoutPaper = []string{"games", "colours", "lang", "paper", "output-condition"}

// paperOptionsIn names each option of a group that was given and serves only paper, as
// arguments for a message.
func paperOptionsIn[Group PressOptions | LookOptions](given, usual Group) (unused []any) {
	for field, value := range reflect.ValueOf(given).Fields() {
		name := field.Tag.Get("name")
		if !slices.Contains(usedWithoutPaper, name) && !value.IsZero() && !value.Equal(reflect.ValueOf(usual).FieldByIndex(field.Index)) {
			unused = append(unused, problem.Option(name))
		}
	}
	return unused
}
