package night_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
)

func key(number int) store.Key { return store.Key(fmt.Sprintf("_nights/friday/%06d.entry", number)) }

// shortNight has an event of every kind but the closing.
func shortNight(t testing.TB) (*hall, *caller) {
	h := newHall(t)
	order := h.order(t, "--balls 30 --cards 6")
	c := newCaller(t, h, "friday", order)
	c.do(game(night.Typed, order, 0, "1"))
	c.do(night.CorrectGame(game(night.Typed, order, 0, "1", night.Prize{Name: "dot", Drawing: "X..\n...\n..."}, night.Prize{Name: "x"})))
	c.call(c.do(night.CheckCard{Card: "1"}).Check.Rows[0][0])
	c.do(night.Award{c.check("1", night.Valid).Number})
	c.do(night.Undo{})
	return h, c
}

func header(entry []byte) []byte {
	line, _, _ := bytes.Cut(entry, []byte("\n"))
	return line
}

func TestADamagedOrNewerNightIsRefused(t *testing.T) {
	t.Parallel()
	h, c := shortNight(t)
	sound := maps.Clone(h.entries)
	// rewrite changes an entry as a faulty program would, with a right checksum.
	rewrite := func(number int, old, replacement string) func() {
		return func() {
			changed := strings.Replace(string(header(h.entries[key(number)])), old, replacement, 1)
			h.entries[key(number)] = must(frame.Encode(json.RawMessage(changed), nil))(t)
		}
	}
	for _, test := range []struct {
		damage func()
		text   string
		want   error
	}{
		{func() { delete(h.entries, key(5)) }, "entry 5 is missing", orders.ErrDamaged},
		{func() { delete(h.entries, key(1)) }, "entry 1 is missing", orders.ErrDamaged},
		{func() { h.entries[key(5)] = h.entries[key(5)][:30] }, "000005.entry: the checksum", orders.ErrDamaged},
		{func() { h.entries[key(5)] = h.entries[key(4)] }, "does not follow entry 4", orders.ErrDamaged},
		{func() { h.entries[key(999999)] = []byte("x") }, "no night has an entry 999999", orders.ErrDamaged},
		{rewrite(5, `"ball":`, `"ball":9`), "000005.entry: there is no ball", orders.ErrDamaged},
		{rewrite(7, `[6]`, `[4]`), "no valid or late check", orders.ErrDamaged},
		{rewrite(8, `"undo"`, `"dance"`), "unknown or incomplete", orders.ErrDamaged},
		{rewrite(8, `"format":1`, `"format":2,"undoes":"new"`), "format 2: upgrade Tirada", orders.ErrNewer},
	} {
		h.entries = maps.Clone(sound)
		test.damage()
		_, err := c.log.Load(t.Context(), "friday")
		if !errors.Is(err, test.want) || !strings.Contains(err.Error(), test.text) || problem.IsBadInput(err) {
			t.Errorf("got %v, want %q", err, test.text)
		}
	}

	// Only a process that has seen the last entry can miss it, and it writes none in the gap.
	h.entries = maps.Clone(sound)
	delete(h.entries, key(8))
	if err := c.try(night.Close{}); !errors.Is(err, orders.ErrDamaged) || len(h.entries) != 7 {
		t.Errorf("got %v and %d entries", err, len(h.entries))
	}
	clear(h.entries)
	if err := c.try(night.Close{}); !problem.IsNotFound(err) {
		t.Errorf("got %v from a night that was deleted", err)
	}
	newCaller(t, h, "friday", c.Orders[0].Name)
	if n := must(c.log.Refresh(t.Context(), c.Night))(t); len(n.Steps) != 1 {
		t.Errorf("a night that was replaced has %d events", len(n.Steps))
	}
}

// An interferingStore runs a function in place of each Create.
type interferingStore struct {
	store.Store
	create func(write func() error) error
}

func (s interferingStore) Create(ctx context.Context, key store.Key, data []byte) error {
	return s.create(func() error { return s.Store.Create(ctx, key, data) })
}

func TestACommitKnowsWhoseEntryItFinds(t *testing.T) {
	t.Parallel()
	h, rival := shortNight(t)
	errOutage := errors.New("outage")
	for name, test := range map[string]struct {
		create func(write func() error) error
		want   error
		events int
	}{
		"a retry finds its own write": {func(write func() error) error { return errors.Join(write(), fs.ErrExist) }, nil, 1},
		"the answer is lost":          {func(write func() error) error { return errors.Join(write(), errOutage) }, nil, 1},
		"the write is lost":           {func(func() error) error { return errOutage }, errOutage, 0},
		"a rival does the same first": {func(write func() error) error { rival.do(night.CheckCard{Card: "2"}); return write() }, night.ErrStale, 1},
	} {
		rival.Night = must(rival.log.Load(t.Context(), "friday"))(t)
		seen := len(rival.Steps)
		n, err := night.Log{Store: interferingStore{h, test.create}}.Do(t.Context(), rival.Night, seen, night.CheckCard{Card: "2"})
		if !errors.Is(err, test.want) || len(h.entries) != seen+test.events || test.events > 0 && len(n.Steps) != len(h.entries) {
			t.Errorf("%s: got %v, and %d entries after %d", name, err, len(h.entries), seen)
		}
	}
}

func TestAnOldStateCatchesUpAndIsNotChanged(t *testing.T) {
	t.Parallel()
	_, c := shortNight(t)
	old := c.Night
	before := string(must(json.Marshal(old))(t))
	for range 5 {
		c.do(night.Undo{})
		c.call(30)
		got, err := c.log.Do(t.Context(), old, len(old.Steps), night.Undo{})
		if !errors.Is(err, night.ErrStale) || !bytes.Equal(must(json.Marshal(got))(t), must(json.Marshal(c.Night))(t)) {
			t.Fatalf("got %v and %+v", err, got)
		}
	}
	if after := string(must(json.Marshal(old))(t)); after != before {
		t.Errorf("a night changed from\n%s\nto\n%s", before, after)
	}
}

// FuzzEntry puts any header under a right checksum, at any place of a night.
func FuzzEntry(f *testing.F) {
	h, c := shortNight(f)
	sound := maps.Clone(h.entries)
	for number := range len(sound) {
		f.Add(uint8(number), header(sound[key(number+1)]))
	}
	f.Fuzz(func(t *testing.T, place uint8, line []byte) {
		last := int(place)%len(sound) + 1
		clear(h.entries)
		for number := 1; number < last; number++ {
			h.entries[key(number)] = sound[key(number)]
		}
		if h.entries[key(last)], _ = frame.Encode(json.RawMessage(line), nil); h.entries[key(last)] == nil {
			h.entries[key(last)] = append([]byte{}, line...)
		}
		n, err := c.log.Load(t.Context(), "friday")
		if err != nil {
			if !errors.Is(err, orders.ErrDamaged) && !errors.Is(err, orders.ErrNewer) {
				t.Fatal(err)
			}
			return
		}
		if len(n.Steps) != last {
			t.Fatalf("%d events from %d entries", len(n.Steps), last)
		}
		// Whatever was accepted can be played on.
		if n.IsInPlay() {
			if table, err := c.log.ReadTable(t.Context(), n); err == nil {
				table.Standing(n).Winners(1, 10)
			}
		}
		for _, command := range []night.Command{night.StartGame(n.NextPlan()), night.DrawBall{}, night.Undo{}, night.CheckCard{Card: "1"}, night.Pass{}} {
			if next, err := c.log.Do(t.Context(), n, len(n.Steps), command); err == nil {
				n = next
			}
		}
	})
}
