package wordsearch

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/wordsearch/shape"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// Values of options.
const (
	usualDirections = "hard"
	usualGutter     = 6 * render.Millimetre
	usualCover      = "navy"
	dense, even     = "dense", "even"
	showClues       = "clues"
	// ownShape is what an order calls a shape from a file.
	ownShape = "own"
)

// parameters returns those that the options settle without any file.
func (o *Options) parameters(language wordsearch.Language) (p parameters, err error) {
	p = parameters{Count: o.Count, Batch: o.Batch, Language: language, WordsPerPuzzle: o.WordsPerPuzzle}
	if err := drawLimit.Check(cmp.Or(o.WordsPerPuzzle, 1)); err != nil {
		return p, err
	}
	named := o.Directions
	if len(named) == 0 {
		named = []string{usualDirections}
	}
	for _, text := range named {
		directions, err := wordsearch.ParseDirections(text)
		if err != nil {
			return p, problem.In("directions", err)
		}
		p.Directions = append(p.Directions, directions...)
	}
	slices.Sort(p.Directions)
	p.Directions = slices.Compact(p.Directions)

	switch placement := cmp.Or(strings.ToLower(o.Placement), o.usualPlacement()); placement {
	case dense, even:
		p.Even = placement == even
	default:
		return p, problem.Invalid("placement", "unknown value %.40q; use %s", o.Placement, dense+" or "+even)
	}
	if name := strings.ToLower(o.Shape); slices.Contains(shape.Names(), name) {
		p.Shape = name
	} else if o.Shape+o.ShapeFile != "" {
		p.Shape = ownShape
	}
	p.Book, err = o.bookParameters()
	return p, err
}

func (o *Options) usualPlacement() string {
	if o.Paperback.KDP || o.Book.Worksheet || o.Shape+o.ShapeFile != "" || len(nonEmpty(o.Message)) > 0 {
		return even
	}
	return dense
}

// bookParameters returns nil for an order of data only.
func (o *Options) bookParameters() (*bookParameters, error) {
	b, kdp := o.Book, o.Paperback
	switch {
	case !kdp.KDP && (kdp.Author != "" || kdp.Cream || kdp.CoverColour != usualCover):
		return nil, problem.Invalid("kdp", "{author}, {cream} and {cover-colour} are for a paperback; add {kdp}, or leave them out")
	case len(kdp.Author) > maxText:
		return nil, problem.Invalid("author", "%.30q… is longer than %d bytes; shorten it", kdp.Author, maxText)
	case o.DataOnly && (b.Title != "" || b.Font != "" || b.LargePrint || b.CropMarks || b.Bleed != 0 ||
		b.Worksheet || b.Lowercase || b.ListShows == showClues || b.SVG || kdp.KDP):
		return nil, problem.Invalid("data-only", "{data-only} makes no book; leave it out, or leave out the book's options")
	case o.DataOnly:
		return nil, nil
	case b.Worksheet && kdp.KDP:
		return nil, problem.Invalid("worksheet", "worksheets are loose pages, and {kdp} binds a book; choose one")
	case b.Worksheet && b.Gutter != usualGutter && b.Gutter != 0:
		return nil, problem.Invalid("gutter", "worksheets have no spine; leave it out")
	case b.Worksheet:
		b.Gutter = 0
	}
	p := &bookParameters{
		Title: singleSpaced(b.Title), Paper: b.Paper, Gutter: b.Gutter, LargePrint: b.LargePrint,
		AnswersPerPage: b.AnswersPerPage, Bleed: b.Bleed, CropMarks: b.CropMarks, Condition: b.OutputCondition,
		Steady: !b.ClassicLook, Worksheet: b.Worksheet, Lowercase: b.Lowercase, Clues: b.ListShows == showClues, SVG: b.SVG,
	}
	if kdp.KDP {
		p.KDP = &kdpParameters{Author: singleSpaced(kdp.Author), Cream: kdp.Cream, Colour: kdp.CoverColour}
	}
	return p, nil
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// messages returns that of each list.
func (o *Options) messages(language wordsearch.Language, lists int) ([]string, error) {
	messages := nonEmpty(o.Message)
	for i, text := range messages {
		if len(text) > maxText {
			return nil, problem.Errorf("%.30q… is longer than %d bytes; shorten it", text, maxText)
		}
		if _, _, err := spellMessage(language, text); err != nil {
			return nil, err
		}
		messages[i] = singleSpaced(text)
	}
	switch len(messages) {
	case 0:
		return make([]string, lists), nil
	case 1:
		return slices.Repeat(messages, lists), nil
	case lists:
		return messages, nil
	}
	return nil, problem.Errorf("there are %d messages and %s; give one for all lists, or one for each", len(messages), phrase.Counted(lists, "list"))
}

// readShape returns nil if the options name none.
func (o *Options) readShape(files fs.FS, warnings *problem.Warnings) (wordsearch.Shape, error) {
	option, path := problem.Option("shape-file"), o.ShapeFile
	switch builtIn := shape.BuiltIn(strings.ToLower(o.Shape)); {
	case o.Shape != "" && o.ShapeFile != "":
		return nil, problem.Invalid("shape-file", "{shape} names a shape too; choose one")
	case builtIn != nil, o.Shape+o.ShapeFile == "":
		return builtIn, nil
	case o.Shape != "":
		option, path = "shape", o.Shape
		if _, err := fs.Stat(files, path); err != nil && jobs.Name(path).Validate() == nil {
			return nil, problem.Invalid("shape", "there is no shape %.40q; use %s, or a file", path, strings.Join(shape.Names(), ", "))
		}
	}
	drawing, err := shape.Read(files, path, warnings)
	return drawing, problem.In(option, err)
}
