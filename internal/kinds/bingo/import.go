package bingo

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/bingo/game"
	"github.com/tirada/tirada/internal/kinds/bingo/perm"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/engine/bingo/check"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// A permFile says that an order's cards are another maker's.
type permFile struct {
	Name string `json:"file"`
	// LastID is the highest of the file's ids, or 0 if it has none that are numbers.
	LastID int `json:"last_id,omitempty"`
	// Renumbered says that its ids could not be kept as the cards' numbers.
	Renumbered bool `json:"renumbered,omitempty"`
}

// importedFrom names the file that the cards came from, or is empty.
func (p *parameters) importedFrom() string {
	if p.Perm == nil {
		return ""
	}
	return p.Perm.Name
}

// imported is a perm as the source of an order's cards.
type imported struct{ *perm.Perm }

func readPerm(files fs.FS, name string) (imported, error) {
	if name == "" {
		return imported{}, problem.Invalid("cards-from", "{cards-from} is empty; name an order or a CSV file")
	}
	if info, err := fs.Stat(files, name); err == nil && info.IsDir() || strings.Contains(name, "://") {
		return imported{}, problem.Invalid("cards-from", "%s is not a file; name a CSV file, or an order that is stored where this one will be, as in {cards-from} %s", name, baseName(name))
	}
	cards, err := perm.Read(files, name)
	return imported{cards}, problem.About("cards-from", err)
}

func baseName(name string) string { return path.Base(filepath.ToSlash(name)) }

func (i imported) name() string           { return i.Path }
func (i imported) variant() bingo.Variant { return i.Variant }

func (i imported) supply(o *Options, d *drafting) error {
	if d.Method == bingo.Pool {
		return errMethodUnused(i)
	}
	d.Perm = &permFile{Name: printableName(baseName(i.Path))}
	if i.Variant == bingo.Balls90 {
		if err := i.chooseRules(o, d); err != nil {
			return err
		}
	}
	if err := d.takeCount(len(i.Cards), i.Path); err != nil {
		return err
	}
	d.cards = make([]byte, 0, len(i.Cards)*i.Variant.Numbers())
	for c := range i.Cards {
		d.cards = i.Cards[c].AppendNumbers(d.cards)
	}
	if err := i.checkRepeats(d); err != nil {
		return err
	}
	if i.HasCodes {
		d.warnings.Add("cards-from", i.Path, "its check codes are not kept, and the cards get new ones; {cards-from} ORDER keeps those of a stored order")
	}
	if len(i.Ignored) > 0 {
		d.warnings.Add("cards-from", i.Path, "these columns are left out: %.100s", strings.Join(i.Ignored, ", "))
	}
	return i.keepIDs(d)
}

// printableName makes a file's name fit for the packing list, whatever it holds.
func printableName(name string) string {
	letters := []rune(name)
	for i, letter := range letters {
		if letter < ' ' || render.Regular().Check(string(letter)) != nil {
			letters[i] = '_'
		}
	}
	return strings.Join(strings.Fields(string(letters[:min(len(letters), 48)])), " ")
}

// chooseRules gives the order the strictest rules that all its series keep, unless
// the user has chosen.
func (i imported) chooseRules(o *Options, d *drafting) error {
	if o.Rules != nil {
		if err := d.validateRules(); err != nil {
			return err
		}
	}
	if d.Rules == bingo.Spanish {
		err := i.checkSeries(bingo.Spanish)
		if err == nil {
			return nil
		}
		if o.Rules != nil {
			return problem.About("rules", problem.Errorf("%w; the perm does not keep Spanish rules, so leave {rules} out", err))
		}
	}
	d.Rules = bingo.UK
	if err := i.checkSeries(bingo.UK); err != nil {
		d.Loose = true
		d.warnings.Add("cards-from", "", "%w; each card is valid, so they are taken one by one, and six in a row need not hold all 90 numbers", err)
	}
	return nil
}

// checkSeries returns an error unless the cards, taken by sixes, are valid series.
func (i imported) checkSeries(rules bingo.Rules) error {
	strips := game.New(game.Options{Variant: bingo.Balls90, Options: bingo.Options{Rules: rules}})
	series := make([]bingo.Face, bingo.CardsPerSeries)
	for cards := range slices.Chunk(i.Cards, len(series)) {
		if len(cards) < len(series) {
			return i.Errorf(cards[0].Line, "the last series has %s, not six", phrase.Counted(len(cards), "card"))
		}
		for c := range cards {
			series[c].Squares = cards[c].Squares
		}
		if fault, ok := errors.AsType[*check.Fault](strips.Check(series)); ok {
			return i.Errorf(cards[fault.Card].Line, "%s", fault.Reason)
		}
	}
	return nil
}

func (i imported) checkRepeats(d *drafting) error {
	s, err := newSpec(d.parameters, jobs.Order{})
	if err != nil {
		return err
	}
	repeat, err := s.firstRepeatIn(d.cards)
	if repeat == nil {
		return err
	}
	card, earlier := i.Cards[repeat.card-1], i.Cards[repeat.earlier-1]
	return problem.About("cards-from", i.Errorf(card.Line, "%s of line %d, so the two would share a prize; correct one, or delete it", repeat.what, earlier.Line))
}

// keepIDs makes the ids the cards' numbers. Only cards that are not printed can do without.
func (i imported) keepIDs(d *drafting) error {
	first, last := i.IDs()
	d.Perm.LastID = last
	switch err := i.CheckIDs(); {
	case err == nil:
		d.setFirstCard(max(first, 1))
	case d.DataOnly:
		d.Perm.Renumbered = true
		d.warnings.Add("cards-from", "", "%w; the cards are entered all the same, and this order's files number them afresh, so it cannot be printed, exported for a hall or used for claims", err)
	default:
		return problem.About("cards-from", problem.Errorf("%w; a hall's terminals know a card by its id, so correct the ids, order each unbroken run from a file of its own, "+
			"or delete that column to have the cards numbered afresh", err))
	}
	return nil
}
