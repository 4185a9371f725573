package levels

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// inParallel calls do with each index below count. It works on every core.
func inParallel(ctx context.Context, count int, do func(index int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < count && running.Err() == nil; i++ {
		group.Go(func() error { return do(i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
