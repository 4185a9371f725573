package bingo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// A reissue declares that an order prints the cards of another again, with the same
// numbers and check codes.
type reissue struct {
	// Order is where the cards were taken from, and Registry is that order's.
	Order    jobs.Name `json:"order"`
	Registry jobs.Name `json:"registry,omitempty"`
	// Original and its Date identify the first order that had them, which differs
	// from Order for the reissue of a reissue.
	Original jobs.Name `json:"original"`
	Date     time.Time `json:"original_date"`
}

func (s *spec) declareReissue() reissue {
	declared := reissue{s.order.Name, s.order.Registry, s.order.Name, s.order.Date.UTC()}
	if s.Reissue != nil {
		declared.Original, declared.Date = s.Reissue.Original, s.Reissue.Date.UTC()
	}
	return declared
}

// reissueOf names the order whose cards these are, or is empty.
func (p *parameters) reissueOf() string {
	if p.Reissue == nil {
		return ""
	}
	return string(p.Reissue.Order)
}

// Source implements [options.Derived]. A file's name has a dot or a slash, and an
// order's has neither.
func (o *Options) Source() (problem.Option, jobs.Name) {
	if o.CardsFrom == nil || jobs.Name(*o.CardsFrom).Validate() != nil {
		return "", ""
	}
	return "cards-from", jobs.Name(*o.CardsFrom)
}

// DraftFrom implements [options.Derived].
func (o *Options) DraftFrom(_ context.Context, files fs.FS, order jobs.Order) (jobs.Draft, problem.Warnings, error) {
	if order.Kind != kindName {
		return jobs.Draft{}, nil, problem.Invalid("cards-from", "%s is a %s order, which has no bingo cards; name a bingo order", order.Name, order.Kind)
	}
	source, err := readSpec(order)
	if err != nil {
		return jobs.Draft{}, nil, problem.Invalid("cards-from", "order %s cannot be read: %w", order.Name, err)
	}
	if source.Proof {
		return jobs.Draft{}, nil, problem.Invalid("cards-from", "%s is a proof, and its cards are not for play; name the real order", order.Name)
	}
	return o.draft(files, reissued{source})
}

// reissued is a stored order as the source of another's cards.
type reissued struct{ *spec }

func (r reissued) name() string           { return "order " + string(r.order.Name) }
func (r reissued) variant() bingo.Variant { return r.Variant() }

func (r reissued) supply(o *Options, d *drafting) error {
	if o.Rules != nil && d.Rules != r.Rules {
		return problem.Invalid("rules", "%s has other rules; leave {rules} out", r.name())
	}
	if d.Method == bingo.Pool && r.Method != bingo.Pool {
		return errMethodUnused(r)
	}
	if err := r.checkIDsKept(); err != nil && !d.DataOnly {
		return problem.About("cards-from", err)
	}
	d.Options, d.Loose, d.Perm, d.FirstCard, d.Reissue = r.Options, r.Loose, r.Perm, r.FirstCard, new(r.declareReissue())
	if d.registry = cmp.Or(d.registry, r.order.Registry); d.registry == r.order.Registry && r.Unique == uniqueLines {
		d.Unique = uniqueLines
	}
	if o.FirstSerial == nil {
		d.FirstSerial = r.FirstSerial
	}
	if !r.DataOnly && !d.DataOnly && (d.CardsPerPiece() != r.CardsPerPiece() || d.Games() != r.Games()) {
		d.warnings.Add("cards-from", "", "%s has %s to a piece and %s, so the cards keep their numbers but not their serials or games; to keep those too, use {on} %d and {games} %d",
			r.name(), phrase.Counted(r.CardsPerPiece(), "card"), phrase.Counted(r.Games(), "game"), r.CardsPerPiece(), r.Games())
	}
	return d.takeCount(r.cardCount(), r.name())
}

// Source implements [orders.Reissuer].
func (Kind) Source(order jobs.Order) (jobs.Name, error) {
	p, err := jobs.Parameters[parameters](order)
	if err != nil || p.Reissue == nil || p.Proof {
		return "", err
	}
	return p.Reissue.Order, nil
}

// TakeItems implements [orders.Reissuer]. It checks every card as an audit would.
func (Kind) TakeItems(ctx context.Context, order jobs.Order, files *orders.Order) ([]byte, error) {
	s, err := readSpec(order)
	if err == nil {
		_, err = s.suppliedCards(nil)
	}
	if err != nil {
		return nil, problem.BadInput(err)
	}
	source, err := openLive(files)
	if err != nil {
		return nil, problem.BadInput(problem.In("cards-from", err))
	}
	declared, have := *s.Reissue, source.declareReissue()
	declared.Date = declared.Date.UTC()
	if declared != have || s.Variant() != source.Variant() || s.Rules != source.Rules || s.Loose != source.Loose || s.numbers() != source.numbers() {
		return nil, problem.BadInput(problem.Invalid("cards-from", "order %s is not the one that this reissue was drafted from; place the order again", files.Name))
	}
	cards, err := source.allNumbers(ctx)
	if err != nil || s.Unique != uniqueLines || source.Unique == uniqueLines {
		return cards, err
	}
	// The source did not promise what this order does.
	repeat, err := s.firstRepeatIn(cards)
	if repeat != nil {
		err = problem.Invalid("unique", "in card %d of order %s, %s of card %d; leave {unique} out", s.csv.printed(repeat.card), files.Name, repeat.what, s.csv.printed(repeat.earlier))
	}
	return cards, problem.BadInput(err)
}

// allNumbers returns the order's items end to end. Only an error of storage is not bad input.
func (o *storedOrder) allNumbers(ctx context.Context) ([]byte, error) {
	manifest, err := o.files.Manifest(ctx)
	if err != nil {
		return nil, err
	}
	numbers := make([]byte, 0, o.cardCount()*o.Variant().Numbers())
	for batch := 1; batch <= o.batches(); batch++ {
		name := jobs.BatchFile(batch, dataExtension)
		file, err := o.files.Read(ctx, name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		faces, err := o.parseBatch(batch, file)
		if !slices.Contains(manifest.Files, orders.ManifestEntry(name, file)) {
			err = fmt.Errorf("%s is missing, or has changed since its order was completed; put the original back", o.locate(batch))
		}
		if err != nil {
			return nil, problem.BadInput(problem.In("cards-from", err))
		}
		for i := range faces {
			numbers = faces[i].Squares.AppendNumbers(numbers)
		}
	}
	return numbers, nil
}
