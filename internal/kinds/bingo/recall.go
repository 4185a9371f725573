package bingo

import (
	"context"
	"slices"
	"strconv"
	"testing/fstest"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// Recall implements [options.Recaller].
func (o *Options) Recall(_ context.Context, order jobs.Order, inputs jobs.Inputs) (options.Recalled, error) {
	s, err := readSpec(order)
	if err != nil {
		return options.Recalled{}, err
	}
	// A proof of release 1ceef3d showed one game of a book.
	recalled := options.Recalled{Files: fstest.MapFS{}, Derived: []string{"whole_proof"}}
	o.On, o.Unique, o.Registry, o.Batch, o.DataOnly, o.Proof = s.CardsPerPiece(), s.Unique, order.Registry, s.Batch, s.DataOnly, s.Proof
	o.Balls, o.FirstSerial = options.Unless(s.Variant(), bingo.Balls90), options.Unless(FirstSerial{Number: s.FirstSerial}, FirstSerial{Number: 1})
	switch {
	case s.Reissue != nil:
		// Without it, the serials would be those of the source.
		o.CardsFrom, o.FirstSerial = new(string(s.Reissue.Order)), &FirstSerial{Number: s.FirstSerial}
	case s.Perm != nil:
		if err := o.recallPerm(s, inputs, recalled.Files); err != nil {
			return options.Recalled{}, err
		}
	default:
		o.recallCards(&s.parameters)
	}
	if s.Continues {
		o.FirstSerial = &FirstSerial{Number: 1, Next: true}
		recalled.Derived = append(recalled.Derived, "first_serial", "first_card")
	}
	if s.Proof {
		recalled.Warnings.Add("registry", "", "a proof does not record its registry; if the order is to have one, give it again")
	}
	o.Press.recall(&s.Design)
	o.Look.recall(&s.Design)
	for _, f := range designFiles {
		if data, ok := inputs[f.input]; ok {
			*f.path(&o.Look) = userfile.Add(recalled.Files, string(f.input)+userfile.Extension(data), data)
		}
	}
	return recalled, nil
}

// recallCards is for an order that makes its cards.
func (o *Options) recallCards(p *parameters) {
	o.Series, o.Cards = options.Unless(p.Series, 0), options.Unless(p.Cards, 0)
	o.recallRules(p)
	if p.Method == bingo.Pool {
		o.Method, o.Pool, o.PerCatch = bingo.Pool, options.Unless(p.Pool, usualPool), options.Unless(p.PerCatch, usualPerCatch)
	}
}

func (o *Options) recallRules(p *parameters) {
	if p.Variant() == bingo.Balls90 {
		o.Rules = options.Unless(string(p.Rules), string(bingo.Spanish))
	}
}

func (o *Options) recallPerm(s *spec, inputs jobs.Inputs, files fstest.MapFS) error {
	switch {
	case s.Proof:
		return problem.Errorf("a proof does not keep the cards of %s; start a new order with that file", s.Perm.Name)
	case s.Perm.Renumbered:
		return problem.Errorf("the ids of %s were not kept; start a new order with that file", s.Perm.Name)
	}
	cards, err := s.suppliedCards(inputs)
	if err != nil {
		return err
	}
	file, err := s.writePerm(cards)
	path := s.Perm.Name
	if jobs.Name(path).Validate() == nil {
		path = "perm/" + path // It would be taken for an order.
	}
	files[path], o.CardsFrom = &fstest.MapFile{Data: file}, &path
	o.recallRules(&s.parameters)
	return err
}

// writePerm returns a row for each card, with its id if it came with one.
func (s *spec) writePerm(cards []byte) ([]byte, error) {
	hasIDs := s.Perm.LastID > 0
	var file []byte
	// addRow takes cells that each follow a comma.
	addRow := func(id string, cells []byte) {
		if !hasIDs {
			id, cells = "", cells[1:]
		}
		file = append(append(append(file, id...), cells...), '\n')
	}
	var cells []byte
	for square := range s.csv.squares() {
		cells = append(cells, ","+s.csv.squareName(square)...)
	}
	addRow("card", cells)
	series, card := make([]bingo.Face, s.perSeries()), 0
	for numbers := range slices.Chunk(cards, s.itemSize()) {
		if err := s.game.Parse(numbers, series); err != nil {
			return nil, err
		}
		for i := range series {
			card, cells = card+1, cells[:0]
			for _, ball := range series[i].Squares[:s.csv.squares()] {
				cells = append(cells, fields[ball].text[:fields[ball].size]...)
			}
			addRow(strconv.Itoa(s.csv.printed(card)), cells)
		}
	}
	return file, nil
}

func (p *PressOptions) recall(d *sheets.Design) {
	p.Paper, p.Bleed, p.CropMarks, p.OutputCondition = d.Paper, d.Bleed, d.CropMarks, d.Condition
	p.SeriesPerSheet, p.CutSize, p.CutAndStack, p.Margin, p.PerforationMarks = d.SeriesPerSheet, d.CutSize, d.CutAndStack, d.Margin, d.PerforationMarks
	if d.SeriesPerSheet > 1 {
		p.Gutter = options.Unless(d.Gutter, usualGutter)
	}
	if d.FlipShortEdge {
		p.Flip = shortEdge
	}
}

func (l *LookOptions) recall(d *sheets.Design) {
	l.Style, l.Title, l.Footer, l.Price, l.Set, l.Maker = d.Style, d.Title, d.Footer, d.Price, d.Set, d.Maker
	l.LogoInColour, l.Lang, l.Barcode, l.CardArea = d.LogoInColour, string(d.Language), d.Barcode, d.CardArea
	switch palette, games := sheets.Palette(), d.Games(); {
	case games == 1 && d.Colours[0] == sheets.Black:
	case games == 1:
		l.Colour = d.Colours[0].String()
	case slices.Equal(d.Colours, palette[:min(games, len(palette))]):
		l.Games = &games
	default:
		for _, colour := range d.Colours {
			l.Colours = append(l.Colours, colour.String())
		}
	}
}
