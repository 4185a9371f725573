package app_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/apptest"
	"github.com/tirada/tirada/pkg/jobs"
)

// A distantStore counts its reads, each of which takes a round trip.
type distantStore struct {
	store.Store
	roundTrip time.Duration
	reads     atomic.Int64
}

func (s *distantStore) Read(ctx context.Context, key store.Key) ([]byte, error) {
	s.reads.Add(1)
	time.Sleep(s.roundTrip)
	return s.Store.Read(ctx, key)
}

// A nightCaller plays the night "friday" on all the cards of an order in a real folder.
type nightCaller struct {
	t      testing.TB
	out    string
	store  store.Store
	nights *app.Nights
	night  *night.Night
}

func newNightCaller(t testing.TB, args string) *nightCaller {
	c := &nightCaller{t: t, out: t.TempDir()}
	order := filepath.Base(apptest.Complete(t, c.out, new(bingo.Options), strings.Fields(args)...))
	var err error
	c.store, err = store.Open(store.Config{Location: c.out})
	c.must(err)
	c.nights = app.NewNights(c.store)
	c.night, err = c.nights.Open(t.Context(), night.Request{Name: "friday", Orders: []jobs.Name{jobs.Name(order)}})
	c.must(err)
	c.do(night.StartGame(c.night.NextPlan()))
	return c
}

func (c *nightCaller) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *nightCaller) do(command night.Command) {
	c.t.Helper()
	var err error
	c.night, err = c.nights.Do(c.t.Context(), "friday", len(c.night.Steps), command)
	c.must(err)
}

func TestBoardsShareTheirReadsAndALongNightOpensInFewRoundTrips(t *testing.T) {
	t.Parallel()
	c := newNightCaller(t, "--series 1 --data-only")
	for len(c.night.Steps) < 320 {
		c.do(night.DrawBall{})
		c.do(night.Undo{})
	}
	c.do(night.Close{})
	next := filepath.Join(c.out, "_nights/friday/000321.entry")
	entry, err := os.ReadFile(next)
	c.must(errors.Join(err, os.Remove(next)))
	// The clock in here moves only while everything sleeps.
	synctest.Test(t, func(t *testing.T) {
		distant := &distantStore{Store: c.store, roundTrip: 10 * time.Millisecond}
		replica, began := app.NewNights(distant), time.Now()
		poll := func() (reads int64) {
			var boards sync.WaitGroup
			for range 100 {
				boards.Go(func() {
					if n, err := replica.Get(t.Context(), "friday"); err != nil || len(n.Steps) != 320 {
						t.Errorf("got %v", err)
					}
				})
			}
			boards.Wait()
			return distant.reads.Swap(0)
		}
		if reads, trips := poll(), time.Since(began)/distant.roundTrip; reads != 320 || trips != 10 {
			t.Errorf("opening took %d reads in %d round trips", reads, trips)
		}
		time.Sleep(time.Second)
		if reads := poll() + poll(); reads != 2 {
			t.Errorf("200 polls took %d reads", reads)
		}
		c.must(os.WriteFile(next, entry, 0o644))
		if n, err := replica.GetSince(t.Context(), "friday", 321); err != nil || len(n.Steps) != 321 {
			t.Errorf("a caller does not see the event that another replica stored: %v", err)
		}
	})
}

func TestCardsAreReadOnceAndAgainAfterACorrection(t *testing.T) {
	t.Parallel()
	c := newNightCaller(t, "--balls 30 --cards 50 --data-only")
	distant := &distantStore{Store: c.store}
	replica := app.NewNights(distant)
	standing := func() (_ *night.Standing, reads int64) {
		s, err := replica.Standing(t.Context(), c.night)
		c.must(err)
		return s, distant.reads.Swap(0)
	}
	standing()
	plan := c.night.CurrentPlan()
	plan.Sales[0].Sold = "1-45"
	c.do(night.CorrectGame(plan))
	standing()
	for range 30 {
		c.do(night.DrawBall{})
	}
	s, reads := standing()
	if s.InTime+s.Late != 45 || reads != 0 || s.Pages(20) != 3 || len(s.Winners(3, 20)) != 5 || len(s.Winners(1<<62, 20)) != 0 {
		t.Errorf("got %d + %d winners with %d reads", s.InTime, s.Late, reads)
	}
}

func TestNightsAreListedInPagesAndADamagedOneHidesNoOther(t *testing.T) {
	t.Parallel()
	c := newNightCaller(t, "--series 1 --data-only")
	c.do(night.Close{})
	for i := range 26 {
		_, err := c.nights.Open(t.Context(), night.Request{Name: jobs.Name(fmt.Sprint("n", i)), Orders: []jobs.Name{c.night.Orders[0].Name}})
		c.must(err)
	}
	c.must(os.WriteFile(filepath.Join(c.out, "_nights/n3/000001.entry"), []byte("x"), 0o644))
	c.must(os.Mkdir(filepath.Join(c.out, "_nights/empty"), 0o755))
	list, err := c.nights.List(t.Context(), 2)
	c.must(err)
	if n := list.Nights; list.Total != 27 || len(n) != 2 || n[0].Name != "friday" || !n[0].Closed || n[0].Events != 3 || !strings.Contains(n[1].Fault, "checksum") {
		t.Errorf("got %+v", list)
	}
}

// BenchmarkBall draws a ball with 100,000 cards in play, stores it durably in a folder, and
// finds the winners and the cards that are one away.
func BenchmarkBall(b *testing.B) {
	for _, game := range []struct{ balls, prize string }{{"90", "line"}, {"75", "line"}, {"75", "two-lines"}} {
		b.Run(game.balls+"/"+game.prize, func(b *testing.B) {
			c := newNightCaller(b, "--data-only --cards 100000 --balls "+game.balls)
			plan := c.night.CurrentPlan()
			plan.Prizes = []night.Prize{{Name: game.prize}}
			c.do(night.CorrectGame(plan))
			findWinners := func() {
				standing, err := c.nights.Standing(b.Context(), c.night)
				c.must(err)
				standing.Winners(1, 1000)
			}
			findWinners()
			for b.Loop() {
				if len(c.night.Game().Calls) == int(c.night.Balls) {
					c.do(night.StartGame(plan))
				}
				c.do(night.DrawBall{})
				findWinners()
			}
		})
	}
}
