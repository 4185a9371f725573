package night

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Summary is a night in a list.
type Summary struct {
	Name    jobs.Name `json:"night"`
	Opened  time.Time `json:"opened,omitzero"`
	Opening *Opening  `json:"opening,omitzero"`
	Events  int       `json:"events,omitzero"`
	Closed  bool      `json:"closed"`
	Fault   string    `json:"fault,omitzero" doc:"Why the night cannot be read."`
}

// List reads the first entry of every night, and returns them newest first.
func (l Log) List(ctx context.Context) ([]Summary, error) {
	names, err := l.Store.Folders(ctx, rootFolder)
	if err != nil {
		return nil, err
	}
	var all []Summary
	for _, name := range names {
		if name := jobs.Name(name); name.Validate() == nil {
			all = append(all, Summary{Name: name})
		}
	}
	err = fillIn(ctx, all, func(s *Summary) error {
		first, err := l.read(ctx, s.Name, 1)
		if s.Opened, s.Opening = first.Time, first.Opening; errors.Is(err, fs.ErrNotExist) {
			_, err = l.lastNumber(ctx, s.Name)
			return cmp.Or(err, l.missing(s.Name, 1))
		}
		return err
	})
	// A crash can leave a folder with no entry, which is no night.
	all = slices.DeleteFunc(all, func(s Summary) bool { return s.Opening == nil && s.Fault == "" })
	slices.SortStableFunc(all, func(a, b Summary) int { return b.Opened.Compare(a.Opened) })
	return all, err
}

// WithEnds returns some of [Log.List] with how far each has come.
func (l Log) WithEnds(ctx context.Context, some []Summary) ([]Summary, error) {
	some = append([]Summary{}, some...)
	return some, fillIn(ctx, some, func(s *Summary) (err error) {
		if s.Events, err = l.lastNumber(ctx, s.Name); err != nil {
			return err
		}
		last, err := l.readListed(ctx, s.Name, s.Events)
		s.Closed = last.Kind == Closed
		return err
	})
}

// fillIn notes each error in its summary, so that one bad night does not hide the others.
func fillIn(ctx context.Context, all []Summary, fill func(*Summary) error) error {
	var reading errgroup.Group
	reading.SetLimit(readsAtOnce)
	for i := range all {
		reading.Go(func() error {
			if err := fill(&all[i]); err != nil && !problem.IsNotFound(err) {
				all[i].Fault = err.Error()
			}
			return ctx.Err()
		})
	}
	return reading.Wait()
}
