package registry

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Plan reads an order's data files back, and gives their items' keys.
type Plan interface {
	jobs.Plan
	orders.Decoder
}

// A Planner returns the plan of a stored order.
type Planner func(jobs.Order, jobs.Inputs) (Plan, error)

// A survey compares all of a registry's log with its receipts and its orders' data
// files. Unlike a collector, it reads on past damage.
type survey struct {
	*Registry
	found    scan
	metadata metadata
	// entries has the numbers of those that exist, sorted, and contents what they hold.
	entries  []int
	contents map[content]bool
	// issued has every batch of which there is any sign.
	issued lastBatches

	// damaged has the files that cannot be read, and repeating the batches that
	// share a key with an earlier one.
	damaged   []error
	repeating []batchID
	// compared counts the data files that were read back.
	compared int
	// restorable has those of them that the log lacks, and unreadable says why
	// another could not be read back.
	restorable []dataFile
	unreadable map[batchID]error
	// model is an order that shows what registry.json held.
	model *dataFile
}

// content tells a batch from one that was admitted in its place after it was lost.
type content struct {
	batchID
	items [sha256.Size]byte
}

func (e entry) content() content {
	hash := sha256.New()
	for _, item := range e.Batch.Items {
		hash.Write(item)
	}
	return content{e.id(), [sha256.Size]byte(hash.Sum(nil))}
}

// newSurvey reads the log last, so that a running order's batches do not seem lost.
func newSurvey(ctx context.Context, st store.Store, name jobs.Name, planner Planner) (_ *survey, err error) {
	s := &survey{Registry: newRegistry(namedLog(st, name)), contents: map[content]bool{}, unreadable: map[batchID]error{}}
	if s.found, err = scanOrders(ctx, st); err != nil {
		return nil, err
	}
	if s.issued, err = s.readReceipts(ctx); err != nil {
		return nil, err
	}
	if err := s.readLog(ctx); err != nil {
		return nil, err
	}
	evidence, err := s.evidence(ctx, s.found, s.issued)
	if err != nil {
		return nil, err
	}
	for _, batches := range []lastBatches{evidence, s.logged} {
		for owner, last := range batches {
			s.issued.raise(batchID{owner, last})
		}
	}
	for _, m := range s.found.members[name] {
		if err := s.compareFiles(ctx, m, planner); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *survey) readLog(ctx context.Context) (err error) {
	if s.entries, err = s.numbers(ctx); err != nil {
		return err
	}
	if s.metadata, err = s.readMetadata(ctx); errors.Is(err, orders.ErrDamaged) {
		s.damaged = append(s.damaged, fmt.Errorf("%w; move it away and %s", err, s.cure()))
	} else if err != nil {
		return err
	}
	return s.readEach(ctx, s.entries, func(number int, e entry, err error) error {
		if errors.Is(err, orders.ErrDamaged) {
			s.damaged = append(s.damaged, err)
			return nil
		}
		if err == nil {
			s.add(number, e)
		}
		return err
	})
}

func (s *survey) add(number int, e entry) {
	for key := range e.allKeys {
		if s.taken.has(key) {
			s.repeating = append(s.repeating, e.id())
			break
		}
	}
	s.contents[e.content()] = true
	s.apply(number, e)
}

// compareFiles notes which of an order's data files the log lacks.
func (s *survey) compareFiles(ctx context.Context, m member, planner Planner) error {
	files, err := dataFilesOf(ctx, m, planner)
	if errors.As(err, new(fileFault)) {
		for id := m.last; id.index > 0; id.index-- {
			s.unreadable[id] = err
		}
		return nil
	}
	if err != nil {
		return err
	}
	if s.model == nil {
		s.model = &files[0]
	}
	for _, file := range files[:min(m.last.index, len(files))] {
		switch e, err := file.entry(ctx); {
		case errors.As(err, new(fileFault)):
			s.unreadable[file.id()] = err
		case err != nil:
			return err
		default:
			if s.compared++; !s.contents[e.content()] {
				s.restorable = append(s.restorable, file)
			}
		}
	}
	return nil
}

// gaps counts the entries that are missing before the last.
func (s *survey) gaps() int {
	if len(s.entries) == 0 {
		return 0
	}
	return s.entries[len(s.entries)-1] - len(s.entries)
}
