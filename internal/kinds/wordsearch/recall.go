package wordsearch

import (
	"context"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
)

// Recall implements [options.Recaller]. The lists are written afresh, so they need none
// of the options that say how to read a file.
func (o *Options) Recall(ctx context.Context, order jobs.Order, inputs jobs.Inputs) (options.Recalled, error) {
	p, err := readParameters(order)
	if err != nil {
		return options.Recalled{}, err
	}
	specs, err := p.specs(inputs)
	if err != nil {
		return options.Recalled{}, err
	}
	files := fstest.MapFS{}
	if err := o.recallLists(p, specs, files); err != nil {
		return options.Recalled{}, err
	}
	o.Count, o.Batch, o.Reading.Lang, o.DataOnly = p.Count, p.Batch, string(p.Language), p.Book == nil
	if named := nameDirections(p.Directions); named != usualDirections {
		o.Directions = []string{named}
	}
	if p.Book != nil {
		o.recallBook(p.Book)
	}
	o.recallGrids(p, inputs[shapeInput], files)
	if font, ok := inputs[fontInput]; ok {
		o.Book.Font = userfile.Add(files, "font"+userfile.Extension(font), font)
	}
	o.recallSize(ctx, p, files)
	// Release 1ceef3d filled every grid from its language's script.
	return options.Recalled{Files: files, Derived: []string{"own_script"}}, nil
}

func (o *Options) recallBook(b *bookParameters) {
	o.Book = BookOptions{
		Title: b.Title, Paper: b.Paper, LargePrint: b.LargePrint, AnswersPerPage: b.AnswersPerPage,
		Gutter: b.Gutter, Bleed: b.Bleed, CropMarks: b.CropMarks, OutputCondition: b.Condition,
		ClassicLook: !b.Steady, Worksheet: b.Worksheet, Lowercase: b.Lowercase, SVG: b.SVG, ListShows: o.Book.ListShows,
	}
	if b.Clues {
		o.Book.ListShows = showClues
	}
	if b.Worksheet {
		o.Book.Gutter = usualGutter
	}
	if b.KDP != nil {
		o.Paperback = PaperbackOptions{KDP: true, Author: b.KDP.Author, Cream: b.KDP.Cream, CoverColour: b.KDP.Colour}
	}
}

// recallGrids comes after recallBook, since the usual placement depends on the book.
func (o *Options) recallGrids(p parameters, drawing []byte, files fstest.MapFS) {
	o.WordsPerPuzzle = p.WordsPerPuzzle
	if p.Shape == ownShape {
		o.ShapeFile = userfile.Add(files, "shape.txt", drawing)
	} else {
		o.Shape = p.Shape
	}
	for _, list := range p.Lists {
		o.Message = append(o.Message, list.Message)
	}
	if distinct := slices.Compact(slices.Clone(o.Message)); len(distinct) == 1 {
		o.Message = nonEmpty(distinct)
	}
	if placement := map[bool]string{false: dense, true: even}[p.Even]; placement != o.usualPlacement() {
		o.Placement = placement
	}
}

func (o *Options) recallLists(p parameters, specs []wordsearch.Spec, files fstest.MapFS) error {
	lists := make([]wordlist.List, len(specs))
	for i, spec := range specs {
		lists[i].Title = p.Lists[i].Title
		for _, word := range spec.Words {
			lists[i].Entries = append(lists[i].Entries, wordlist.Entry{Text: word.Text, Clue: word.Clue})
		}
	}
	written, err := wordlist.Write(p.Language, lists)
	for _, file := range written {
		o.Lists = append(o.Lists, userfile.Add(files, file.Name, file.Data))
	}
	var blocked []byte
	for _, word := range specs[0].Blocked {
		blocked = append(blocked, wordlist.Quote(word)+"\n"...)
	}
	if blocked != nil {
		o.Blocklist = []string{userfile.Add(files, "blocklist.txt", blocked)}
	}
	return err
}

// nameDirections reverses [wordsearch.ParseDirections].
func nameDirections(directions []wordsearch.Direction) string {
	for _, name := range []string{"easy", "medium", "hard"} {
		if known, _ := wordsearch.ParseDirections(name); slices.Equal(slices.Sorted(slices.Values(known)), directions) {
			return name
		}
	}
	points := make([]string, len(directions))
	for i, direction := range directions {
		points[i] = direction.String()
	}
	return strings.Join(points, ",")
}

// recallSize gives a size only if the lists would get another without it. An order does
// not record whether its user chose one.
func (o *Options) recallSize(ctx context.Context, p parameters, files fstest.MapFS) {
	size := p.Lists[0].Size
	hasOther := func(l listParameters) bool { return l.Size != size }
	if slices.ContainsFunc(p.Lists, hasOther) {
		return
	}
	if draft, _, err := o.Draft(ctx, files); err == nil {
		fitted, err := jobs.Parameters[parameters](jobs.Order{Parameters: draft.Parameters})
		if err == nil && !slices.ContainsFunc(fitted.Lists, hasOther) {
			return
		}
	}
	o.Size = size.String()
}
