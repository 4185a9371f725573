package wordsearch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

type orderCommand struct {
	Lists      []string `arg:"" name:"list" help:"Text, CSV or .xlsx files. Each file, or each column, is a list."`
	Count      int      `default:"1" help:"Puzzles for each list."`
	Size       string   `placeholder:"15|12x9" help:"Columns and rows, up to 64. By default a square that suits each list."`
	Directions string   `default:"hard" help:"easy (E and S), medium (also NE and SE), hard (all eight), or a list such as E,S,SE."`
	Blocklist  string   `placeholder:"FILE" help:"Words to keep out of the grids, besides the built-in offensive ones."`
	Batch      int      `default:"1000" help:"Puzzles for each job and JSON Lines file, up to 10,000."`
	DataOnly   bool     `help:"Write only the JSON Lines, with no book or text files."`

	Reading readingFlags `embed:"" group:"Lists"`
	Book    bookFlags    `embed:"" group:"Book"`
}

type bookFlags struct {
	Title           string           `placeholder:"TEXT" help:"Add a title page, and make the number of pages even."`
	Paper           render.Paper     `default:"A4" help:"A4, A5, A3, Letter, Legal, Tabloid, or a size such as 6x9in or 170x240mm."`
	LargePrint      bool             `help:"Set puzzles and lists in 16 points or more; with --answers-per-page 1, answers too."`
	AnswersPerPage  int              `default:"6" help:"The most answers on a page, 1 to 6. There are fewer where the letters would be too small."`
	Font            string           `placeholder:"FILE" help:"A TrueType font in place of Liberation Sans."`
	Gutter          render.Length    `default:"6mm" help:"Extra margin at the spine; 0 for loose sheets."`
	Bleed           render.Length    `placeholder:"3mm" help:"Bleed around the paper. None by default."`
	CropMarks       bool             `help:"Add crop marks outside the paper."`
	OutputCondition render.Condition `default:"FOGRA39" help:"PDF/X output condition: FOGRA39, FOGRA47, FOGRA51, FOGRA52, IFRA26, SWOP, GRACoL or JC200103."`
}

func (*orderCommand) Help() string {
	return `Every word is placed, and can be found exactly once. A list has a word to a line, or commas or semicolons between words; a table has a column for each theme, with its title on top. All lists make one book.

Examples:

	producer wordsearch examples/chess-champions.txt --count 50
	producer wordsearch examples/nature.csv --count 10 --paper 6x9in --large-print --title "Out of Doors"
	producer wordsearch examples/animales.txt --lang es --size 12x9 --directions easy`
}

func (c *orderCommand) Draft(ctx context.Context) (jobs.Draft, error) {
	reader, err := c.Reading.reader()
	if err != nil {
		return jobs.Draft{}, err
	}
	defer logWarnings(ctx, reader.Warnings)
	f := fitter{warnings: reader.Warnings}
	p, err := c.parameters(reader.Language, &f.spec)
	if err != nil {
		return jobs.Draft{}, err
	}
	lists, err := readLists(reader, c.Lists)
	if err != nil {
		return jobs.Draft{}, err
	}
	if err := p.checkCounts(len(lists)); err != nil {
		return jobs.Draft{}, err
	}
	if c.Blocklist != "" {
		if f.spec.Blocked, err = readBlocklist(reader, c.Blocklist); err != nil {
			return jobs.Draft{}, fmt.Errorf("--blocklist: %w", err)
		}
	}
	fontFile, font, err := c.Book.readFont()
	if err != nil {
		return jobs.Draft{}, err
	}
	if p.Book != nil {
		f.design = new(p.design(font, time.Time{}))
		if err := f.design.Validate(); err != nil {
			return jobs.Draft{}, err
		}
	}
	for _, list := range lists {
		size, err := f.fit(ctx, list)
		if err != nil {
			return jobs.Draft{}, err
		}
		p.Lists = append(p.Lists, listParameters{Title: list.title, Size: size, Words: len(list.words)})
	}

	var draft jobs.Draft
	if draft.Parameters, err = json.Marshal(p); err != nil {
		return jobs.Draft{}, err
	}
	draft.Inputs, err = encodeInputs(lists, f.spec.Blocked, fontFile)
	return draft, err
}

// parameters reads the flags, and fills in the part of a spec that they settle.
func (c *orderCommand) parameters(language wordsearch.Language, spec *wordsearch.Spec) (p parameters, err error) {
	spec.Language = language
	if spec.Directions, err = wordsearch.ParseDirections(c.Directions); err != nil {
		return p, fmt.Errorf("--directions: %w", err)
	}
	if c.Size != "" {
		if spec.Size, err = wordsearch.ParseSize(c.Size); err != nil {
			return p, fmt.Errorf("--size: %w", err)
		}
	}
	p = parameters{Count: c.Count, Batch: c.Batch, Language: language, Directions: spec.Directions}
	switch b := c.Book; {
	case !c.DataOnly:
		p.Book = &bookParameters{
			Title: strings.Join(strings.Fields(b.Title), " "), Paper: b.Paper, Gutter: b.Gutter, LargePrint: b.LargePrint,
			AnswersPerPage: b.AnswersPerPage, Bleed: b.Bleed, CropMarks: b.CropMarks, Condition: b.OutputCondition,
		}
	case b.Title != "" || b.Font != "" || b.LargePrint || b.CropMarks || b.Bleed != 0:
		return p, errors.New("--data-only makes no book; leave it out, or leave out the book's options")
	}
	return p, nil
}

func (b *bookFlags) readFont() ([]byte, *render.Font, error) {
	if b.Font == "" {
		return nil, nil, nil
	}
	file, err := userfile.Read(userfile.Disk, b.Font, render.MaxFontBytes)
	if err != nil {
		return nil, nil, fmt.Errorf("--font: %w", err)
	}
	font, err := parseFont(file)
	return file, font, err
}
