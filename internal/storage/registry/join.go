package registry

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// ErrMismatch means that an order and its registry count different things as
// duplicates.
var ErrMismatch = problem.Errorf("ask for the same, or use another {registry}")

// ErrOtherCase means that a new registry's name differs from an existing one only
// in the case of its letters.
var ErrOtherCase = errors.New("the two would be one folder on macOS and Windows")

// ErrIssued means that a new order has the name and fingerprint of one that has
// admitted batches. The log would take it for that order, and hand them out again.
var ErrIssued = problem.Errorf("put its folder back to resume it, or use another {order}")

// Join checks that a new order may enter its named registry, and founds that if need
// be. It works through s, so that a request need not wait out a fault of storage, and
// uses the pool's own store only if it has to load the log.
func (p *Pool) Join(ctx context.Context, s store.Store, order jobs.Order, uniqueness string) error {
	owner, err := OwnerOf(order)
	if err != nil || order.Registry == "" {
		return err
	}
	l := namedLog(s, order.Registry)
	if err := l.checkCase(ctx); err != nil {
		return err
	}
	issued, err := p.checkedReceipts(ctx, l)
	if err != nil {
		return err
	}
	if issued[owner] > 0 {
		return fmt.Errorf("registry %s has issued %s to an order %s with the same options, seed and date, and would issue them again; %w", l.name, uniqueness, order.Name, ErrIssued)
	}
	have, err := l.readMetadata(ctx)
	if err == nil && have == (metadata{}) {
		if issued.total() > 0 {
			return l.lacks(s.Locate(l.metadataKey()))
		}
		have, err = l.createMetadata(ctx, order.Kind, uniqueness, owner)
	}
	if err == nil && (have.Kind != order.Kind || have.Uniqueness != uniqueness) {
		return problem.Errorf("registry %s keeps %s %s unique ({unique} %[3]s), and this order asks for %s %s; %w",
			l.name, have.Kind, have.Uniqueness, order.Kind, uniqueness, ErrMismatch)
	}
	return err
}

func (l log) checkCase(ctx context.Context) error {
	names, err := Names(ctx, l.store)
	if err != nil || slices.Contains(names, l.name) {
		return err
	}
	for _, name := range names {
		if strings.EqualFold(string(name), string(l.name)) {
			return problem.Errorf("there is a registry %s, so %s cannot be founded: %w; use {registry} %[1]s, or a name that differs in more than case", name, l.name, ErrOtherCase)
		}
	}
	return nil
}

// checkedReceipts returns the receipts of a registry that has lost nothing. A large
// log takes longer to load than a producer waits, so it is left to [Pool.Open] if
// it has as many entries as the receipts count.
func (p *Pool) checkedReceipts(ctx context.Context, l log) (lastBatches, error) {
	scanned, err := isScanned(ctx, l.store)
	if err != nil {
		return nil, err
	}
	issued, err := l.readReceipts(ctx)
	if err != nil {
		return nil, err
	}
	numbers, err := l.numbers(ctx)
	if err != nil || scanned && len(numbers) == issued.total() {
		return issued, err
	}
	_, release, err := p.refreshed(ctx, namedLog(p.store, l.name))
	if err != nil {
		return nil, err
	}
	release(true)
	return l.readReceipts(ctx)
}

// WarnIfFounder warns if an order is the one that founded its registry, since a
// slip in the name looks no different.
func WarnIfFounder(ctx context.Context, s store.Store, order jobs.Order, warnings *problem.Warnings) error {
	owner, err := OwnerOf(order)
	if err != nil || order.Registry == "" {
		return err
	}
	if m, err := namedLog(s, order.Registry).readMetadata(ctx); err != nil || m.Founder != owner {
		return err
	}
	names, err := Names(ctx, s)
	others := slices.DeleteFunc(names, func(name jobs.Name) bool { return name == order.Registry })
	if len(others) == 0 {
		warnings.Add("", "", "order %s founds the new registry %s, the first in %s", order.Name, order.Registry, s.Locate("."))
	} else {
		warnings.Add("", "", "order %s founds the new registry %s, and may repeat what the others in %s hold: %s", order.Name, order.Registry, s.Locate("."), listNames(others))
	}
	return err
}

// WarnIfRepeat warns if a new order with no registry was carried out here before.
// That is no fault: outside a registry, a seed always gives the same.
func WarnIfRepeat(ctx context.Context, s store.Store, order jobs.Order, warnings *problem.Warnings) error {
	owner, err := OwnerOf(order)
	if err != nil || order.Registry != "" {
		return err
	}
	numbers, err := logOf(s, "", owner).numbers(ctx)
	if len(numbers) > 0 {
		warnings.Add("", "", "an order %s with the same options, seed and date was made here before, and this one repeats it; for new puzzles use another {seed}", order.Name)
	}
	return err
}

func listNames(names []jobs.Name) string {
	const shown = 20
	var words []string
	for _, name := range names[:min(shown, len(names))] {
		words = append(words, string(name))
	}
	if more := len(names) - shown; more > 0 {
		words = append(words, fmt.Sprintf(`and %d more, which "puzzle registry list" shows`, more))
	}
	return strings.Join(words, ", ")
}
