package registry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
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

// Kinds tells what orders mean, which only their kinds know.
type Kinds interface {
	orders.Numberer
	// Holds is [orders.Classifier.Holds], or empty for a kind with one sort of item.
	Holds(kind jobs.KindName, uniqueness string) string
}

// An ApplicantPlan tells whether an order's items can enter a registry.
type ApplicantPlan interface {
	SuppliedPlan
	orders.Finite
}

// An Applicant is an order that is about to be stored.
type Applicant struct {
	Order jobs.Order
	Plan  ApplicantPlan
	Kinds Kinds
}

// Join checks that a new order may enter its named registry, reserves its numbers,
// and founds the registry if need be. It returns the order as it is to be stored. It
// works through s, so that a request need not wait out a fault of storage, and uses
// the pool's own store only if it has to load the log.
func (p *Pool) Join(ctx context.Context, s store.Store, a Applicant) (_ jobs.Order, err error) {
	order := a.Order
	if order.Registry == "" {
		return order, nil
	}
	l := namedLog(s, order.Registry)
	numbering, err := a.Kinds.Numbering(order)
	if err != nil {
		return order, err
	}
	issued, founded, err := p.checkApplicant(ctx, l, a, numbering)
	if err == nil && (a.Plan.Supplied() || a.Plan.Scarce()) {
		err = p.checkItems(ctx, l.name, a.Plan)
	}
	if err == nil && numbering != (orders.Numbering{}) {
		order, err = reserver{l, order, a.Kinds, issued}.reserve(ctx, numbering)
	}
	if err != nil || founded {
		return order, err
	}
	founder, err := OwnerOf(order)
	if err != nil {
		return order, err
	}
	have, err := l.createMetadata(ctx, order.Kind, a.Plan.Shape().Uniqueness, founder)
	if err != nil {
		return order, err
	}
	return order, a.checkMatches(have)
}

// checkApplicant returns the registry's receipts, and whether it exists.
func (p *Pool) checkApplicant(ctx context.Context, l log, a Applicant, numbering orders.Numbering) (_ lastBatches, founded bool, _ error) {
	owner, err := OwnerOf(a.Order)
	if err != nil {
		return nil, false, err
	}
	if err := l.checkCase(ctx); err != nil {
		return nil, false, err
	}
	issued, err := p.checkedReceipts(ctx, l)
	if err != nil {
		return nil, false, err
	}
	// Numbers that continue give an order a fingerprint that none has had.
	if issued[owner] > 0 && !numbering.Continues {
		return nil, false, fmt.Errorf("registry %s has issued %s to an order %s with the same options, seed and date, and would issue them again; %w",
			l.name, a.Plan.Shape().Uniqueness, a.Order.Name, ErrIssued)
	}
	switch have, err := l.readMetadata(ctx); {
	case err != nil:
		return nil, false, err
	case have != metadata{}:
		return issued, true, a.checkMatches(have)
	case issued.total() > 0:
		return nil, false, l.lacks(l.store.Locate(l.metadataKey()))
	default:
		return issued, false, nil
	}
}

func (a Applicant) checkMatches(have metadata) error {
	kind, uniqueness := a.Order.Kind, a.Plan.Shape().Uniqueness
	switch holds, asks := a.Kinds.Holds(have.Kind, have.Uniqueness), a.Kinds.Holds(kind, uniqueness); {
	case have.Kind == kind && have.Uniqueness == uniqueness:
		return nil
	case have.Kind == kind && holds != asks:
		return problem.Errorf("registry %s holds %s, and this order is for %s; a registry holds one game, so %w", a.Order.Registry, holds, asks, ErrMismatch)
	default:
		return problem.Errorf("registry %s keeps %s %s unique ({unique} %[3]s), and this order asks for %s %s; %w",
			a.Order.Registry, have.Kind, have.Uniqueness, kind, uniqueness, ErrMismatch)
	}
}

// checkItems loads the log, to refuse an order that could only fail later.
func (p *Pool) checkItems(ctx context.Context, name jobs.Name, plan ApplicantPlan) error {
	r, release, err := p.refreshed(ctx, namedLog(p.store, name))
	if err != nil {
		return err
	}
	defer release(true)
	if plan.Supplied() {
		return r.CheckSupplied(ctx, plan, 1)
	}
	if err := r.writer.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.writer.Release(1)
	return problem.BadInput(plan.CheckRoom(r.taken.len()))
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
// it has as many batches as the receipts count.
func (p *Pool) checkedReceipts(ctx context.Context, l log) (lastBatches, error) {
	scanned, err := isScanned(ctx, l.store)
	if err != nil {
		return nil, err
	}
	issued, err := l.readReceipts(ctx)
	if err != nil {
		return nil, err
	}
	if matches, err := l.holds(ctx, issued.total()); err != nil || scanned && matches {
		return issued, err
	}
	_, release, err := p.refreshed(ctx, namedLog(p.store, l.name))
	if err != nil {
		return nil, err
	}
	release(true)
	return l.readReceipts(ctx)
}

// holds reports whether the log has no gap and, by its last entry, that many batches.
func (l log) holds(ctx context.Context, batches int) (bool, error) {
	numbers, err := l.numbers(ctx)
	last := len(numbers)
	if err != nil || last == 0 || numbers[last-1] != last {
		return last == 0 && batches == 0, err
	}
	e, err := l.read(ctx, last)
	return err == nil && cmp.Or(e.total, last) == batches, err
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
