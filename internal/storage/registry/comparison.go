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

// A comparison is what all of a registry's log, its receipts and its orders' data
// files say. Unlike a collector, it reads on past damage.
type comparison struct {
	*Registry
	kinds      Kinds
	found      scan
	metadata   metadata
	numbersLog *numbersLog
	// present has the numbers of the entries that exist, sorted, and contents what they hold.
	present  []int
	contents map[content]bool
	// issued has every batch of which there is any sign.
	issued lastBatches

	// damaged has the files that cannot be read, and repeating the batches that
	// share a key with an earlier one.
	damaged   []error
	repeating []batchID
	// wrongSnapshots has a fault for each.
	wrongSnapshots []error
	// compared counts the data files that were read back.
	compared int
	// restorable has those of them that the log lacks, and unreadable says why
	// another could not be read back.
	restorable []dataFile
	unreadable map[batchID]error
	// model is any readable order, from which registry.json can be written again.
	model *dataFile
}

// content tells a batch from one that was admitted in its place after it was lost.
type content struct {
	batchID
	items [sha256.Size]byte
}

func (a admission) content() content {
	hash := sha256.New()
	for _, item := range a.Batch.Items {
		hash.Write(item)
	}
	return content{a.id(), [sha256.Size]byte(hash.Sum(nil))}
}

// compare reads the log last, so that a running order's batches do not seem lost.
func compare(ctx context.Context, s store.Store, name jobs.Name, planner Planner, kinds Kinds) (_ *comparison, err error) {
	c := &comparison{Registry: newRegistry(namedLog(s, name)), kinds: kinds, contents: map[content]bool{}, unreadable: map[batchID]error{}}
	if c.found, err = scanOrders(ctx, s); err != nil {
		return nil, err
	}
	if c.issued, err = c.readReceipts(ctx); err != nil {
		return nil, err
	}
	if err := c.readLog(ctx); err != nil {
		return nil, err
	}
	if c.numbersLog, err = c.readNumbersLog(ctx); err != nil {
		return nil, err
	}
	if c.wrongSnapshots, err = c.checkSnapshots(ctx); err != nil {
		return nil, err
	}
	evidence, err := c.evidence(ctx, c.found, c.issued)
	if err != nil {
		return nil, err
	}
	for _, batches := range []lastBatches{evidence, c.logged} {
		for owner, last := range batches {
			c.issued.raise(batchID{owner, last})
		}
	}
	for _, m := range c.found.members[name] {
		if err := c.compareFiles(ctx, m, planner); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *comparison) readLog(ctx context.Context) (err error) {
	if c.present, err = c.numbers(ctx); err != nil {
		return err
	}
	if c.metadata, err = c.readMetadata(ctx); errors.Is(err, orders.ErrDamaged) {
		c.damaged = append(c.damaged, fmt.Errorf("%w; move it away and %s", err, c.cure()))
	} else if err != nil {
		return err
	}
	return c.entries().readEach(ctx, c.present, func(number int, data []byte, err error) error {
		e, err := c.decode(number, data, err)
		if errors.Is(err, orders.ErrDamaged) {
			c.damaged = append(c.damaged, err)
			return nil
		}
		if err == nil {
			c.add(number, e)
		}
		return err
	})
}

func (c *comparison) add(number int, e entry) {
	for _, a := range e.admissions {
		for key := range a.allKeys {
			if c.taken.has(key) {
				c.repeating = append(c.repeating, a.id())
				break
			}
		}
		c.contents[a.content()] = true
		c.index(number, a)
	}
}

// compareFiles notes which of an order's data files the log lacks.
func (c *comparison) compareFiles(ctx context.Context, m member, planner Planner) error {
	files, err := dataFilesOf(ctx, m, planner)
	if errors.As(err, new(fileFault)) {
		for id := m.last; id.index > 0; id.index-- {
			c.unreadable[id] = err
		}
		return nil
	}
	if err != nil {
		return err
	}
	if c.model == nil {
		c.model = &files[0]
	}
	for _, file := range files[:min(m.last.index, len(files))] {
		switch a, err := file.admission(ctx); {
		case errors.As(err, new(fileFault)):
			c.unreadable[file.id()] = err
		case err != nil:
			return err
		default:
			if c.compared++; !c.contents[a.content()] {
				c.restorable = append(c.restorable, file)
			}
		}
	}
	return nil
}

// gaps counts the entries that are missing before the last.
func (c *comparison) gaps() int {
	if len(c.present) == 0 {
		return 0
	}
	return c.present[len(c.present)-1] - len(c.present)
}
