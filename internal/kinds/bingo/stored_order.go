package bingo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/engine/bingo/check"
	"github.com/tirada/tirada/pkg/jobs"
)

// A storedOrder gives the tools an order's cards, checked against the rules
// and the seed, so that none of them acts on a card that was changed.
type storedOrder struct {
	*spec
	files     *orders.Order
	rightCode func(*bingo.Face) bool
}

func newStoredOrder(files *orders.Order) (*storedOrder, error) {
	where := files.Locate(jobs.OrderFile)
	switch {
	case files.Kind != kindName:
		return nil, problem.BadInput(fmt.Errorf("%s: this is a %q order, which has no bingo cards", where, files.Kind))
	case files.Engine > Kind{}.Engine():
		return nil, fmt.Errorf("%s: version %d of the bingo engine made it: %w", where, files.Engine, orders.ErrNewer)
	}
	s, err := readSpec(files.Order)
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %w", where, err, orders.ErrDamaged)
	}
	return &storedOrder{s, files, check.FaceCodes(files.Seed)}, nil
}

// openLive opens an order whose cards are in play.
func openLive(files *orders.Order) (*storedOrder, error) {
	order, err := newStoredOrder(files)
	if err == nil && order.Proof {
		return nil, problem.BadInput(fmt.Errorf("%s is a proof, and its cards are not for play; give the folder of the real order", files.Locate("")))
	}
	return order, err
}

// A cardFault is what is wrong with the row of one card.
type cardFault struct {
	// where names the file, the line and the card.
	where string
	// card counts from 1 through the order.
	card   int
	reason error
}

func (f *cardFault) Error() string { return fmt.Sprintf("%s: %v", f.where, f.reason) }
func (f *cardFault) Unwrap() error { return f.reason }

func (o *storedOrder) fault(card int, format string, args ...any) *cardFault {
	batch := o.batchOf(card)
	line := card - o.cardsIn(batch).First + 2
	return &cardFault{fmt.Sprintf("%s:%d: card %d", o.locate(batch), line, o.csv.printed(card)), card, problem.Errorf(format, args...)}
}

func (o *storedOrder) locate(batch int) string {
	return o.files.Locate(jobs.BatchFile(batch, dataExtension))
}

func (o *storedOrder) read(ctx context.Context, file string) ([]byte, error) {
	data, err := o.files.Read(ctx, file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: the file is missing; put it back, or let the order finish", o.files.Locate(file))
	}
	return data, err
}

// readBatch returns a batch's cards. With a [*cardFault] it returns those up to
// the faulty one.
func (o *storedOrder) readBatch(ctx context.Context, batch int) ([]bingo.Face, error) {
	file, err := o.read(ctx, jobs.BatchFile(batch, dataExtension))
	if err != nil {
		return nil, err
	}
	return o.parseBatch(batch, file)
}

func (o *storedOrder) parseBatch(batch int, file []byte) ([]bingo.Face, error) {
	header, rest := cutLine(bytes.TrimPrefix(file, []byte("\uFEFF")))
	if string(header) != o.csv.header() {
		return nil, fmt.Errorf("%s:1: this is not the header that Tirada wrote; put the original file back", o.locate(batch))
	}
	cards := o.cardsIn(batch)
	all := make([]bingo.Face, cards.Len())
	for i := 0; i < len(all); i += o.perSeries() {
		var fault *cardFault
		if rest, fault = o.readSeries(rest, cards.First+i, all[i:][:o.perSeries()]); fault != nil {
			return all[:fault.card-cards.First+1], fault
		}
	}
	if len(bytes.TrimSpace(rest)) > 0 {
		return all, fmt.Errorf("%s:%d: rows follow card %d, which is the batch's last", o.locate(batch), len(all)+2, o.csv.printed(cards.Last))
	}
	return all, nil
}

// readSeries reads and checks the rows of the series that begins with a given
// card, and returns what follows.
func (o *storedOrder) readSeries(text []byte, first int, series []bingo.Face) (rest []byte, fault *cardFault) {
	for i := range series {
		var row []byte
		row, text = cutLine(text)
		if err := o.csv.parseRow(row, first+i, &series[i]); err != nil {
			return nil, o.fault(first+i, "%v", err)
		}
	}
	broken, isBroken := errors.AsType[*check.Fault](o.game.Check(series))
	for i := range series {
		// A changed number may break a rule only on a later card of the series.
		// The code tells which card was changed.
		switch {
		case isBroken && broken.Card == i:
			return nil, o.fault(first+i, "%s", broken.Reason)
		case !o.rightCode(&series[i]):
			return nil, o.fault(first+i, "its numbers do not match its check code %q", series[i].Code.String())
		}
	}
	return text, nil
}

// A scope is the orders among which uniqueness was promised.
type scope struct {
	registry jobs.Name
	alone    *storedOrder
}

func (o *storedOrder) scope() scope {
	if o.order.Registry == "" {
		return scope{alone: o}
	}
	return scope{registry: o.order.Registry}
}
