package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/tirada/tirada/internal/bundle"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// An Audience is whom an export is for.
type Audience string

const (
	// ForPress gets the PDFs, and neither data nor the seed.
	ForPress Audience = "press"
	// ForHall gets what claims need, call sheets and a checking book.
	ForHall Audience = "hall"
	// ForVerifier gets a table of the cards as they are printed.
	ForVerifier Audience = "verifier"
	// ForAll gets the whole order with its inputs, and whatever the others get.
	ForAll Audience = "all"
)

// An Export is an order's files for one audience, ready to be written. Each
// stored file is compared with the manifest as it is read.
type Export struct {
	bundle.Bundle
	// HasSeed says that whoever gets it can work out every card and check code.
	HasSeed  bool
	Warnings problem.Warnings
}

// Export chooses the files of a complete order. It refuses all that it can without
// reading them, so that a stream seldom has to break off.
func (a App) Export(ctx context.Context, order Order, audience Audience) (Export, error) {
	e := exporter{unverified: order.stored}
	choose := e.chooser(audience)
	if choose == nil {
		return Export{}, problem.BadInput(problem.Invalid("for", "unknown value %.20q; use %s, %s, %s or %s", audience, ForPress, ForHall, ForVerifier, ForAll))
	}
	if err := e.open(ctx, a); err != nil {
		return Export{}, err
	}
	e.export.Date = order.stored.Date
	if e.manifest.Rejected {
		e.export.Warnings.Add("", "", "order %s did not pass; its report says why", order.Name())
	}
	err := choose()
	return e.export, err
}

// Audiences returns those for whom a complete order has an export.
func (a App) Audiences(ctx context.Context, order Order) ([]Audience, error) {
	e := exporter{unverified: order.stored}
	if err := e.open(ctx, a); err != nil {
		return nil, err
	}
	hasNothing := func(audience Audience) bool { return problem.IsBadInput(e.chooser(audience)()) }
	return slices.DeleteFunc([]Audience{ForPress, ForHall, ForVerifier, ForAll}, hasNothing), nil
}

// An exporter gathers the files of one export.
type exporter struct {
	// Reading from order fails on a file that differs from the manifest.
	order, unverified *orders.Order
	manifest          jobs.Manifest
	// present has the sorted names of the files in the order's folder.
	present []string
	// inputs is nil if noInputs says that they are not with the order.
	inputs   jobs.Inputs
	noInputs error

	export Export
}

// chooser returns what adds an audience's files, or nil.
func (e *exporter) chooser(audience Audience) func() error {
	return map[Audience]func() error{ForPress: e.addPress, ForHall: e.addHall, ForVerifier: e.addVerifier, ForAll: e.addAll}[audience]
}

func (e *exporter) open(ctx context.Context, a App) (err error) {
	o := e.unverified
	if e.manifest, err = o.Manifest(ctx); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf(`%s is missing, so the order is not complete; wait for it, or finish it with "producer retry %s"`, o.Locate(jobs.ManifestFile), o.Name)
	} else if err != nil {
		return err
	}
	if e.order, err = o.Verifying(ctx, e.manifest); err != nil {
		return err
	}
	if e.present, err = o.Files(ctx); err != nil {
		return err
	}
	if e.inputs, err = o.ReadInputs(ctx); errors.Is(err, orders.ErrNoInput) {
		e.noInputs = err
		return nil
	} else if err != nil {
		return err
	}
	// A manifest that has lost an entry would give an export that lacks a file.
	plan, err := a.Kinds.Catalogue().Plan(o.Order, e.inputs)
	if err != nil {
		return fmt.Errorf("%s: %w", o.Locate(jobs.OrderFile), err)
	}
	if faults := o.VerifyShape(e.manifest, plan.Shape()); len(faults) > 0 {
		return fmt.Errorf("%w; put the original %s back", faults[0], jobs.ManifestFile)
	}
	return nil
}

func (e *exporter) addPress() error {
	// A sweep's only PDF is its report, which names the seed.
	if e.order.Kind == (levels.Kind{}).Name() {
		return problem.BadInput(problem.Errorf("order %s has nothing for a press to print; use {for} %s", e.order.Name, ForAll))
	}
	if len(e.listed(isPDF)) == 0 {
		cure := problem.Errorf("place a new order without {data-only}")
		if e.order.Kind == (bingo.Kind{}).Name() {
			cure = bingo.CureForNoPaper(e.order)
		}
		return problem.BadInput(problem.Errorf("order %s was made with {data-only} and has no PDFs; %w", e.order.Name, cure))
	}
	return e.addStored(e.listed(isPDF))
}

func (e *exporter) addHall() error {
	cards, err := e.openCards()
	if err != nil {
		return err
	}
	e.add(cards.Papers()...)
	return e.addOrder(e.listed(isData))
}

func (e *exporter) addVerifier() error {
	cards, err := e.openCards()
	if err != nil {
		return err
	}
	e.add(cards.VerifierTable())
	return e.checkPresent(e.listed(isData))
}

func (e *exporter) addAll() error {
	switch cards, err := e.openCards(); {
	case err == nil:
		e.add(append(cards.Papers(), cards.VerifierTable())...)
	case errors.Is(err, bingo.ErrRenumbered):
		e.export.Warnings.Add("", "", "the export has nothing for a hall or a verifier, since %w", err)
	case !problem.IsBadInput(err):
		return err
	}
	if e.noInputs != nil {
		e.export.Warnings.Add("", "", "the export cannot be reprinted or resumed, since %v", e.noInputs)
	}
	// Two inputs may be one file.
	byDigest := map[jobs.Digest][]byte{}
	for name, data := range e.inputs {
		byDigest[e.order.Inputs[name]] = data
	}
	for _, digest := range slices.Sorted(maps.Keys(byDigest)) {
		e.add(bundle.Bytes(string(orders.InputKey(digest)), byDigest[digest]))
	}
	return e.addOrder(e.listed(func(string) bool { return true }))
}

// openCards returns bad input for an order that has no cards in play.
func (e *exporter) openCards() (*hall.Order, error) {
	if e.order.Kind != (bingo.Kind{}).Name() {
		return nil, problem.BadInput(problem.Errorf("%s is a %s order, and only bingo has halls and verifiers; use {for} %s", e.order.Name, e.order.Kind, ForAll))
	}
	return bingo.OpenForHall(e.order)
}

// addOrder adds stored files, order.json among them, and then the manifest, so that
// the export opens as an order.
func (e *exporter) addOrder(names []string) error {
	err := e.addStored(names)
	e.add(storedFile(e.unverified, jobs.ManifestFile))
	e.export.HasSeed = true
	return err
}

func (e *exporter) addStored(names []string) error {
	for _, name := range names {
		e.add(storedFile(e.order, name))
	}
	return e.checkPresent(names)
}

func (e *exporter) add(files ...bundle.File) { e.export.Files = append(e.export.Files, files...) }

func (e *exporter) checkPresent(names []string) error {
	for _, name := range names {
		if _, found := slices.BinarySearch(e.present, name); !found {
			return e.order.Missing(name)
		}
	}
	return nil
}

// listed returns the names in the manifest that keep accepts.
func (e *exporter) listed(keep func(name string) bool) (names []string) {
	for _, file := range e.manifest.Files {
		if keep(file.Path) {
			names = append(names, file.Path)
		}
	}
	return names
}

func isPDF(name string) bool  { return path.Ext(name) == ".pdf" }
func isData(name string) bool { return !isPDF(name) }

func storedFile(order *orders.Order, name string) bundle.File {
	return bundle.Whole(name, func(ctx context.Context) ([]byte, error) { return order.Read(ctx, name) })
}
