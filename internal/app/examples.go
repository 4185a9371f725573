package app

import (
	"fmt"
	"slices"

	"github.com/tirada/tirada/examples"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile/orderyaml"
	"github.com/tirada/tirada/pkg/jobs"
)

// An Example is an order of examples/ that a form can start from.
type Example struct {
	// Name is that of its order file, less ".yaml".
	Name    string        `json:"name"`
	Kind    jobs.KindName `json:"kind"`
	Title   string        `json:"title"`
	Summary string        `json:"summary"`
}

// Examples lists them kind by kind, the simplest first.
func Examples() []Example {
	return []Example{
		{"school", "bingo", "School bingo night", "200 single tickets from an office printer."},
		{"fundraiser", "bingo", "Fundraiser", "One evening's paper, with no line on two cards."},
		{"spanish-hall", "bingo", "Spanish hall", "A week's stock, with your logo and barcodes."},
		{"uk-books", "bingo", "British books", "Books of six games, ready to cut and stack."},
		{"british-club", "bingo", "Club books with a cover", "Twelve tickets to a page, and a printed back."},
		{"american-charity", "bingo", "American charity", "Books of ten 75-ball games, each in its own colour."},
		{"sponsor-flyer", "bingo", "Sponsor's flyer", "Four cards on a sponsor's artwork, in their font."},
		{"repeat-order", "bingo", "Standing order", "Each week's books go on from the last serial."},
		{"hall-perm", "bingo", "A hall's own cards", "Fresh paper for the tickets in its terminals."},

		{"chess-book", "wordsearch", "Book from one list", "Twenty puzzles, with the answers at the back."},
		{"large-print", "wordsearch", "Large-print paperback", "A cover and an interior, ready for Amazon KDP."},
		{"spanish-class", "wordsearch", "Sheets for a class", "Easy puzzles in Spanish, in small letters and the shape of a cat."},
		{"worksheets", "wordsearch", "Worksheets with clues", "A grid for each pupil, a hidden message, and a key."},

		{"sawtooth", "levels", "A world that grows harder", "Fifty levels made to a plan, with two bosses."},
		{"triples", "levels", "Match three", "Twenty levels of triples, with a tray of seven."},
		{"studio-pack", "levels", "Check your own levels", "Find the level of a Unity pack that cannot be won."},
	}
}

// ExampleRequest returns an example's options and files.
func ExampleRequest(name string) (Request, error) {
	all := Examples()
	i := slices.IndexFunc(all, func(e Example) bool { return e.Name == name })
	if i < 0 {
		return Request{}, problem.NotFound(problem.Errorf("there is no example %.80q", name))
	}
	request, err := all[i].read()
	if err != nil {
		return Request{}, fmt.Errorf("example %s: %w", name, err)
	}
	return request, nil
}

func (e Example) read() (Request, error) {
	fields, err := App{Kinds: kinds.All()}.Fields(e.Kind)
	if err != nil {
		return Request{}, err
	}
	text, err := examples.Files.ReadFile(e.Name + ".yaml")
	if err != nil {
		return Request{}, err
	}
	entries, err := orderyaml.Parse(string(text))
	if err != nil {
		return Request{}, err
	}
	request := NewRequest(e.Kind)
	for _, entry := range entries {
		option := problem.Option(entry.Key)
		isPath := slices.ContainsFunc(fields, func(f options.Field) bool { return f.Name == option && f.Type == options.Path })
		for _, value := range entry.Values {
			if isPath {
				data, err := examples.Files.ReadFile(value)
				if err != nil {
					return Request{}, err
				}
				value = request.AddFile(value, data)
			}
			request.Add(option, value)
		}
	}
	return request, nil
}
