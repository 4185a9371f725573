package app

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// Repeat returns the request that places a stored order again, without its name or seed.
// It fails if that would draft another order. A request that no longer drafts at all is
// returned, since whoever uses it will learn what to mend.
func (in *Installation) Repeat(ctx context.Context, name jobs.Name) (Request, error) {
	order, err := in.Order(ctx, name)
	if err != nil {
		return Request{}, err
	}
	inputs, err := order.stored.ReadInputs(ctx)
	if errors.Is(err, orders.ErrNoInput) {
		return Request{}, notRepeatable(order.Name(), err)
	} else if err != nil {
		return Request{}, err
	}
	request, derived, err := in.recall(ctx, order.stored.Order, inputs)
	if err != nil {
		return Request{}, notRepeatable(order.Name(), err)
	}
	draft, err := in.Draft(ctx, request)
	if err == nil && draft.source != "" {
		var source Order
		if source, err = in.Order(ctx, draft.source); err == nil {
			draft, err = draft.finish(ctx, source.stored.Order)
			// The collector will take them from the source again.
			derived = append(derived, string(orders.ItemsInput))
		}
	}
	switch {
	case ctx.Err() != nil:
		return Request{}, context.Cause(ctx)
	case problem.IsBadInput(err):
		return request, nil
	case err != nil:
		return Request{}, err
	}
	for input := range draft.submission.Borrowed {
		derived = append(derived, string(input))
	}
	if part := firstDifference(order.stored.Order, draft.Order(), derived); part != "" {
		return Request{}, notRepeatable(order.Name(), problem.Errorf("its %q would come out otherwise; start a new order with the original files", part))
	}
	return request, nil
}

func notRepeatable(name jobs.Name, cause error) error {
	return problem.BadInput(problem.Errorf("order %s cannot be repeated: %w", name, cause))
}

// recall also returns [options.Recalled.Derived].
func (a App) recall(ctx context.Context, order jobs.Order, inputs jobs.Inputs) (_ Request, derived []string, _ error) {
	set, err := a.NewOptions(order.Kind)
	if err != nil {
		return Request{}, nil, err
	}
	recaller, ok := set.(options.Recaller)
	if !ok {
		return Request{}, nil, problem.Errorf("the options of %s orders cannot be read back", order.Kind)
	}
	recalled, err := recaller.Recall(ctx, order, inputs)
	if err != nil {
		return Request{}, nil, err
	}
	request := NewRequest(order.Kind)
	request.Files, request.Warnings = recalled.Files, recalled.Warnings
	for _, field := range options.Fields(set) {
		for _, text := range field.Texts() {
			request.Add(field.Name, text)
		}
	}
	return request, recalled.Derived, nil
}

// firstDifference names a parameter or input in which two orders differ, or returns "".
func firstDifference(a, b jobs.Order, ignored []string) string {
	ours, theirs := partsOf(a), partsOf(b)
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(ours)), slices.Sorted(maps.Keys(theirs))) {
		if !slices.Contains(ignored, name) && !reflect.DeepEqual(ours[name], theirs[name]) {
			return name
		}
	}
	return ""
}

// partsOf returns, by name, all that a kind's options decide of an order.
func partsOf(order jobs.Order) map[string]any {
	parts := map[string]any{"registry": order.Registry}
	_ = json.Unmarshal(order.Parameters, &parts) // Its kind has read them, or a reissue has none yet.
	for name, digest := range order.Inputs {
		// A parameter may have the same name.
		parts[string(name)] = []any{parts[string(name)], digest}
	}
	return parts
}
