// Package catalogue turns orders into plans that the roles can rely on, whatever
// an order holds and however a kind misbehaves.
package catalogue

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// ErrUnknown means that an order needs a kind, engine, format or parameter that
// this release lacks. The order waits for a later release, and does not fail.
var ErrUnknown = errors.New("it needs a later release of Tirada")

// A Catalogue holds the kinds that a process can work on.
type Catalogue []jobs.Kind

// Find returns the kind that can carry out an order.
func (c Catalogue) Find(order jobs.Order) (jobs.Kind, error) {
	i := slices.IndexFunc(c, func(kind jobs.Kind) bool { return kind.Name() == order.Kind })
	switch {
	case i < 0:
		return nil, fmt.Errorf("this release has no kind %q: %w", order.Kind, ErrUnknown)
	case order.Format > jobs.Format:
		return nil, fmt.Errorf("this release cannot read orders of format %d: %w", order.Format, ErrUnknown)
	case order.Engine > c[i].Engine():
		return nil, fmt.Errorf("this release has no version %d of the %s engine: %w", order.Engine, order.Kind, ErrUnknown)
	}
	return c[i], nil
}

// Plan checks an order and returns its plan. A panic in the plan comes back as
// an error, so that it costs one order and not the process.
func (c Catalogue) Plan(order jobs.Order, inputs jobs.Inputs) (_ Plan, err error) {
	defer recoverAs(&err)
	kind, err := c.Find(order)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(order, inputs); err != nil {
		return nil, err
	}
	plan, err := kind.Plan(order, inputs)
	if errors.Is(err, jobs.ErrUnknownParameter) {
		return nil, fmt.Errorf("%w: %w", err, ErrUnknown)
	}
	if err != nil {
		return nil, err
	}
	shape := plan.Shape()
	if err := checkShape(shape); err != nil {
		return nil, err
	}
	return safePlan{plan, shape, sizeOf(inputs)}, nil
}

// maxSeed is in bytes. The seed travels in every job.
const maxSeed = 1024

func checkOrder(order jobs.Order, inputs jobs.Inputs) error {
	if err := order.Name.Validate(); err != nil {
		return problem.In("order", err)
	}
	if order.Registry != "" {
		if err := order.Registry.Validate(); err != nil {
			return problem.In("registry", err)
		}
	}
	if order.Format < 1 || order.Engine < 1 {
		return errors.New("the order does not give its format and engine versions")
	}
	if order.Seed == "" || len(order.Seed) > maxSeed {
		return problem.Invalid("seed", "{seed} has %d bytes; use 1 to %d", len(order.Seed), maxSeed)
	}
	if size := sizeOf(inputs); size > jobs.MaxPayload {
		return fmt.Errorf("the order's files hold %d MiB and the limit is %d MiB; split the order", size>>20, jobs.MaxPayload>>20)
	}
	return nil
}

func sizeOf(inputs jobs.Inputs) (bytes int) {
	for _, data := range inputs {
		bytes += len(data)
	}
	return bytes
}

var plainFileName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

func checkShape(shape jobs.Shape) error {
	if len(shape.Sizes) > jobs.MaxBatches {
		return problem.Errorf("the order has %d batches and the limit is %d; use a larger {batch}", len(shape.Sizes), jobs.MaxBatches)
	}
	if len(shape.Sizes) == 0 || slices.Min(shape.Sizes) < 1 {
		return errors.New("the order has an empty batch")
	}
	for _, name := range append([]string{shape.DataExtension}, shape.FinalFiles...) {
		if !plainFileName.MatchString(name) || name == jobs.OrderFile || name == jobs.ManifestFile {
			return fmt.Errorf("the order cannot have a file named %q", name)
		}
	}
	return nil
}
