package night_test

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	kind "github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/apptest"
	"github.com/tirada/tirada/pkg/jobs"
)

// must ends a test on an error: must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// A hall is a folder of real orders. Its nights are in memory, where a test can damage
// them and no entry waits for a disk.
type hall struct {
	store.Store
	out string

	mu      sync.Mutex
	entries map[store.Key][]byte
}

func newHall(t testing.TB) *hall {
	out := t.TempDir()
	return &hall{Store: must(store.Open(store.Config{Location: out}))(t), out: out, entries: map[store.Key][]byte{}}
}

// order makes an order through the pipeline, and returns its name.
func (h *hall) order(t testing.TB, args string) jobs.Name {
	return jobs.Name(filepath.Base(apptest.Complete(t, h.out, new(kind.Options), strings.Fields(args)...)))
}

func (h *hall) open(t testing.TB, name jobs.Name) *orders.Order {
	return must(orders.Open(t.Context(), h, store.Key(name)))(t)
}

func (h *hall) Create(_ context.Context, key store.Key, data []byte) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !strings.HasPrefix(string(key), "_nights/") {
		return os.ErrPermission
	} else if h.entries[key] != nil {
		return fs.ErrExist
	}
	h.entries[key] = data
	return nil
}

func (h *hall) Read(ctx context.Context, key store.Key) ([]byte, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if data := h.entries[key]; data != nil {
		return data, nil
	} else if strings.HasPrefix(string(key), "_nights/") {
		return nil, fs.ErrNotExist
	}
	return h.Store.Read(ctx, key)
}

func (h *hall) List(_ context.Context, folder store.Key) (files []store.Entry, _ error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, key := range slices.Sorted(maps.Keys(h.entries)) {
		if strings.HasPrefix(string(key), string(folder)+"/") {
			files = append(files, store.Entry{Key: key})
		}
	}
	return files, nil
}

// A caller plays one night, and always knows how it stands.
type caller struct {
	t   testing.TB
	log night.Log
	*night.Night
}

func newCaller(t testing.TB, s store.Store, name jobs.Name, orders ...jobs.Name) *caller {
	t.Helper()
	log := night.Log{Store: s}
	return &caller{t, log, must(log.Open(t.Context(), night.Request{Name: name, Orders: orders}))(t)}
}

func (c *caller) try(command night.Command) error {
	n, err := c.log.Do(c.t.Context(), c.Night, len(c.Steps), command)
	if err == nil {
		c.Night = n
	}
	return err
}

func (c *caller) do(command night.Command) *night.Step {
	c.t.Helper()
	must(0, c.try(command))(c.t)
	return c.Last()
}

func (c *caller) call(balls ...int) {
	c.t.Helper()
	for _, ball := range balls {
		c.do(night.TypeBall(strconv.Itoa(ball)))
	}
}

// refuse demands that a command is the user's mistake, with a text in its message.
func (c *caller) refuse(command night.Command, text string) {
	c.t.Helper()
	wantBadInput(c.t, c.try(command), text)
}

func wantBadInput(t testing.TB, err error, text string) {
	t.Helper()
	if !problem.IsBadInput(err) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want bad input with %q", err, text)
	}
}

func (c *caller) check(card string, want night.Outcome) *night.Step {
	c.t.Helper()
	step := c.do(night.CheckCard{Card: card})
	if step.Check.Outcome != want {
		c.t.Errorf("card %s after %v is %s, want %s", card, c.Game().Calls, step.Check.Outcome, want)
	}
	return step
}

func (c *caller) standing() *night.Standing {
	c.t.Helper()
	return must(c.log.ReadTable(c.t.Context(), c.Night))(c.t).Standing(c.Night)
}

// game plans one on a single order.
func game(source night.Source, order jobs.Name, page int, sold string, prizes ...night.Prize) night.StartGame {
	return night.StartGame{Source: source, Sales: []night.PlannedSale{{Order: order, Page: page, Sold: sold}}, Prizes: prizes}
}
