package app

import (
	"context"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/paging"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Query chooses orders. A field that is zero rules none out.
type Query struct {
	// Text is a part of the name, in any case.
	Text  string
	Kind  jobs.KindName
	State orders.State
	// Page counts from 1.
	Page int
}

// OrdersOnAPage is the size of a page of [Installation.Search].
const OrdersOnAPage = 50

// Found is a page of the orders that a query chooses: running ones first, and then
// the most recently changed.
type Found struct {
	Orders             []Listed
	Page, Pages, Total int
}

// A Listed is an order in a list.
type Listed struct {
	wire.Status
	// Changed is when it last changed its state, if that is known.
	Changed time.Time `json:"changed,omitzero"`
}

// Search lists orders from memory. In a large installation, one that another process
// has placed and ended may take some seconds to appear.
func (in *Installation) Search(ctx context.Context, query Query) (Found, error) {
	overview, _ := in.Overview(ctx) // The status of each running order names an outage.
	indexed, err := in.index.all(ctx)
	if err != nil {
		return Found{}, err
	}
	all, live := make([]Listed, 0, len(overview.Running)+len(indexed)), map[jobs.Name]int{}
	for i, status := range overview.Running {
		all, live[status.Order] = append(all, Listed{Status: status}), i
	}
	for _, order := range indexed {
		if i, isLive := live[order.Order]; isLive {
			all[i].Changed = order.Changed
		} else {
			all = append(all, Listed{order.Status, order.Changed})
		}
	}
	query.Text = strings.ToLower(strings.TrimSpace(query.Text))
	all = slices.DeleteFunc(all, query.rulesOut)
	found := Found{paging.Cut(all, query.Page, OrdersOnAPage), max(query.Page, 1), paging.Count(len(all), OrdersOnAPage), len(all)}

	// These have just ended, or run with no collector, or with another.
	var asking errgroup.Group
	for i, order := range found.Orders {
		if _, isLive := live[order.Order]; !isLive && order.State == orders.Running {
			asking.Go(func() error {
				if status, err := in.Status(ctx, order.Order); err == nil {
					found.Orders[i].Status = status
				}
				return ctx.Err()
			})
		}
	}
	return found, asking.Wait()
}

func (q Query) rulesOut(order Listed) bool {
	return q.Kind != "" && order.Kind != q.Kind || q.State != "" && order.State != q.State ||
		!strings.Contains(strings.ToLower(string(order.Order)), q.Text)
}
