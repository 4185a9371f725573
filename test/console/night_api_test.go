package console

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/internal/web/api"
)

// A nightClient plays one night through the API, and keeps its last answer.
type nightClient struct {
	t       *testing.T
	console *consoletest.Console
	api.Night
}

func openNight(t *testing.T, c *consoletest.Console, name, order string) *nightClient {
	t.Helper()
	answer := c.Call("POST /nights", fmt.Sprintf(`{"night":%q,"orders":[%q]}`, name, order))
	return &nightClient{t, c, consoletest.Decode[api.Night](t, answer, http.StatusCreated)}
}

// send posts a command with some keys of JSON besides "after".
func (n *nightClient) send(path, keys string) consoletest.Answer {
	return n.console.Call(fmt.Sprintf("POST /nights/%s/%s", n.Name, path), "{"+strings.TrimSuffix(fmt.Sprintf(`"after":%d,%s`, n.Events, keys), ",")+"}")
}

func (n *nightClient) do(path, keys string) {
	n.t.Helper()
	n.Night = consoletest.Decode[api.Night](n.t, n.send(path, keys), http.StatusOK)
}

func (n *nightClient) reload() {
	n.t.Helper()
	n.Night = consoletest.Decode[api.Night](n.t, n.console.Call("GET /nights/"+string(n.Name), ""), http.StatusOK)
}

func (n *nightClient) events() []*night.Step {
	n.t.Helper()
	return consoletest.Decode[api.NightEvents](n.t, n.console.Call(fmt.Sprintf("GET /nights/%s/events", n.Name), ""), http.StatusOK).Events
}

func TestANightThroughTheAPIAgreesWithPuzzleClaim(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	const cards, sold = 6, 5
	for balls, pattern := range map[int]string{90: "two-lines", 75: "stamp", 80: "line", 30: "blackout"} {
		order := fmt.Sprint("of-", balls)
		c.Complete(fmt.Sprintf(`{"kind":"bingo","order":%q,"options":{"balls":%d,"cards":%d,"on":1}}`, order, balls, cards))
		for round := range testutil.Sized(1, 10) {
			n := openNight(t, c, fmt.Sprint(order, "-", round), order)
			n.do("games", fmt.Sprintf(`"sales":[{"order":%q,"sold":"1-2"}]`, order))
			n.do("corrections", fmt.Sprintf(`"sales":[{"order":%q,"sold":"1-%d"}],"prizes":[{"name":%q}]`, order, sold, pattern))
			for n.Standing.InTime == 0 {
				n.do("balls", "")
			}
			called, want := strings.Trim(fmt.Sprint(n.Game.Calls), "[]"), api.Standing{}
			for card := 1; card <= sold; card++ {
				var v bingo.Verdict
				must(t, json.Unmarshal([]byte(run(t, "puzzle", "claim", filepath.Join(c.Out, order), "--json", "--card", strconv.Itoa(card), "--pattern", pattern, "--called", called)), &v))
				if v.Won {
					want.Winners = append(want.Winners, night.Winner{Card: night.Card{Order: v.Order, Number: v.Card, Serial: v.Serial}, WonOn: v.Call, Late: !v.OnLastBall})
				} else if v.ToGo == 1 {
					want.OneAway++
				}
			}
			got := consoletest.Decode[api.Standing](t, c.Call(fmt.Sprintf("GET /nights/%s/winners", n.Name), ""), http.StatusOK)
			if !slices.Equal(got.Winners, want.Winners) || got.OneAway != want.OneAway {
				t.Fatalf("%s after %s: the night has %+v, and claims have %+v", pattern, called, got, want)
			}
			n.do("pass", "")
			n.do("undo", "")
			n.do("checks", fmt.Sprintf(`"card":"%d"`, got.Winners[0].Number))
			n.do("awards", fmt.Sprintf(`"checks":[%d]`, n.Events))
			n.do("close", "")
			if !n.Closed || !slices.Equal(n.Game.Awards[0].Winners, []night.Card{got.Winners[0].Card}) {
				t.Errorf("the night ended as %+v", n.Night)
			}
		}
	}
	if answer := c.Call("GET /nights", ""); answer.Status != http.StatusOK || !strings.Contains(string(answer.Body), `"closed":true`) {
		t.Errorf("the list is %s", answer.Body)
	}
}

func TestTheAPIRefusesBadAndRepeatedCommands(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	c.Complete(`{"kind":"bingo","order":"paper","options":{"series":1}}`)
	n := openNight(t, c, "friday", "paper")
	for keys, option := range map[string]string{
		`"sales":[{"order":"paper","sold":"2"}]`:                         "sales[0]",
		`"sales":[{"order":"paper","sold":"1"}],"prizes":[{"name":"x"}]`: "prizes[0]",
		`"sales":[{"order":"paper","sold":"1"}],"source":"dice"`:         "source",
	} {
		if got := consoletest.Decode[api.Problem](t, n.send("games", keys), http.StatusUnprocessableEntity); string(got.Option) != option {
			t.Errorf("%s: got %+v", keys, got)
		}
	}
	consoletest.Decode[api.Problem](t, c.Call("GET /nights/friday/winners", ""), http.StatusUnprocessableEntity)
	consoletest.Decode[api.Problem](t, c.Call("POST /nights/friday/balls", "{}"), http.StatusUnprocessableEntity)
	consoletest.Decode[api.Problem](t, c.Call("GET /nights/monday", ""), http.StatusNotFound)
	consoletest.Decode[api.Problem](t, c.Call("POST /nights/_states/undo", `{"after":1}`), http.StatusNotFound)

	n.do("games", `"sales":[{"order":"paper","sold":"1"}]`)
	first := consoletest.Decode[api.Night](t, n.send("balls", ""), http.StatusOK)
	if again := consoletest.Decode[api.Problem](t, n.send("balls", ""), http.StatusConflict); !slices.Equal(again.Night.Game.Calls, first.Game.Calls) {
		t.Errorf("a repeated request turned %v into %v", first.Game.Calls, again.Night.Game.Calls)
	}

	must(t, os.Remove(filepath.Join(c.Out, "_nights/friday/000002.entry")))
	c.Restart()
	if got := consoletest.Decode[api.Problem](t, c.Call("GET /nights/friday", ""), http.StatusInternalServerError); !strings.Contains(got.Detail, "entry 2 is missing") {
		t.Errorf("got %+v", got)
	}
}

func TestAConsoleKilledInMidGameComesBackWithEveryBall(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	c.Complete(`{"kind":"bingo","order":"paper","options":{"series":5,"data-only":true}}`)
	n := openNight(t, c, "friday", "paper")
	n.do("games", `"sales":[{"order":"paper","sold":"1-30"}]`)
	random := rand.New(rand.NewPCG(15, 3))
	for range 4 {
		// A caller draws without a pause, so the kill finds a request under way.
		shown := make(chan []int)
		go func() {
			defer close(shown)
			for after := n.Events; ; after++ {
				response, err := http.DefaultClient.Do(c.NewRequest("POST /api/v1/nights/friday/balls", strings.NewReader(fmt.Sprintf(`{"after":%d}`, after))))
				if err != nil {
					return
				}
				var answer api.Night
				err = json.NewDecoder(response.Body).Decode(&answer)
				if _ = response.Body.Close(); err != nil || answer.Game == nil {
					return
				}
				shown <- answer.Game.Calls
			}
		}()
		var seen []int
		for range 2 + random.IntN(8) {
			seen = <-shown
		}
		c.Kill()
		for seen = range shown { //nolint:revive // The last answer is all that is wanted.
		}
		c.Restart()
		n.reload()
		// One more ball may have been stored whose answer never left.
		if calls := n.Game.Calls; len(seen) == 0 || len(calls) < len(seen) || len(calls) > len(seen)+1 || !slices.Equal(calls[:len(seen)], seen) {
			t.Fatalf("the caller saw %v, and the console came back with %v", seen, calls)
		}
	}
}

func TestNoBallIsShownWhileStorageIsDown(t *testing.T) {
	t.Parallel()
	s3 := rig.StartS3(t, rig.S3Options{})
	c := consoletest.Start(t, consoletest.Options{Out: s3.Location(), Args: []string{"--s3-endpoint", s3.Endpoint}, Env: s3.Env()})
	c.Complete(`{"kind":"bingo","order":"paper","options":{"series":1,"data-only":true}}`)
	n := openNight(t, c, "friday", "paper")
	n.do("games", `"sales":[{"order":"paper","sold":"1-6"}]`)
	s3.Kill()
	t.Log(consoletest.Decode[api.Problem](t, n.send("balls", ""), http.StatusInternalServerError).Detail)
	s3.Restart()
	if n.do("balls", ""); len(n.Game.Calls) != 1 {
		t.Errorf("the balls are %v", n.Game.Calls)
	}
}

func TestTwoCallersOnTwoConsolesLoseAndDoubleNoBall(t *testing.T) {
	t.Parallel()
	for name, storage := range map[string]func(*testing.T) consoletest.Options{
		"folder": func(t *testing.T) consoletest.Options { return consoletest.Options{Out: t.TempDir()} },
		"S3": func(t *testing.T) consoletest.Options {
			s3 := rig.StartS3(t, rig.S3Options{Program: rig.MinIO})
			return consoletest.Options{Out: s3.Location(), Args: []string{"--s3-endpoint", s3.Endpoint}, Env: s3.Env()}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := storage(t)
			c := consoletest.Start(t, options)
			c.Complete(`{"kind":"bingo","order":"paper","options":{"series":1,"data-only":true}}`)
			first := openNight(t, c, "friday", "paper")
			first.do("games", `"sales":[{"order":"paper","sold":"1-6"}]`)
			callers := []*nightClient{first, {t, consoletest.Start(t, options), first.Night}}

			var shown []int
			for range 90 {
				var answers [2]consoletest.Answer
				var pressing sync.WaitGroup
				for i, caller := range callers {
					pressing.Go(func() { answers[i] = caller.send("balls", "") })
				}
				pressing.Wait()
				winner := slices.IndexFunc(answers[:], func(a consoletest.Answer) bool { return a.Status == http.StatusOK })
				winner = max(winner, 0)
				callers[winner].Night = consoletest.Decode[api.Night](t, answers[winner], http.StatusOK)
				callers[1-winner].Night = *consoletest.Decode[api.Problem](t, answers[1-winner], http.StatusConflict).Night
				shown = append(shown, callers[winner].Last.Ball)
				if !slices.Equal(callers[0].Game.Calls, shown) || !slices.Equal(callers[1].Game.Calls, shown) {
					t.Fatalf("%v were drawn, and the callers see %v and %v", shown, callers[0].Game.Calls, callers[1].Game.Calls)
				}
			}
			c.Restart()
			first.reload()
			if len(first.events()) != 92 || !slices.Equal(first.Game.Calls, shown) || len(slices.Compact(slices.Sorted(slices.Values(shown)))) != 90 {
				t.Errorf("%v were drawn, and storage has %v", shown, first.Game.Calls)
			}
		})
	}
}
