package console

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/browser"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func awaitLevels(tab *browser.Tab, want string) {
	tab.Await(fmt.Sprintf(`[...document.querySelectorAll("#levels tbody th")].map(cell => cell.innerText.split(" ")[1]).join(" ") === %q`, want))
}

func TestReadingSweepsInABrowser(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	tab.Open(c.URL + "/sweeps")
	tab.AwaitText("main", "No sweeps yet")
	tab.Inspect("sweeps-empty")

	const seed = "never-in-a-page"
	c.Complete(sweepOrder(t, "planned", `"plan":"file.txt","box":"5x5x3","seed":"`+seed+`"`, "level,target,tag\n1-20,95%-65%,\n10,50%,boss\n"))
	for _, path := range []string{"", "/planned", "/planned/changes", "/planned/levels/1?do=shuffle"} {
		if page := c.Page("/sweeps" + path); page.Status != http.StatusOK || bytes.Contains(page.Body, []byte(seed)) {
			t.Errorf("/sweeps%s gives %d, or has the seed", path, page.Status)
		}
	}
	tab.Click("#sweep-planned")
	tab.AwaitText("#verdict", "All 20 levels can be cleared")
	tab.AwaitText("#changes", "no earlier sweep")
	tab.Inspect("sweep-passed")
	tab.Click("#sort-target")
	tab.AwaitText("#levels tbody tr", "boss")

	c.Complete(sweepOrder(t, "monday", `"pack":["file.txt"]`, packOf(t, soundLevels())))
	c.Complete(sweepOrder(t, "tuesday", `"pack":["file.txt"],"compare":"monday","fail-on":["duplicate"]`, packOf(t, spoiltLevels())))
	tab.Open(c.URL + "/sweeps/tuesday")
	tab.AwaitText("#verdict", "4 levels stop the release")
	tab.AwaitText("#verdict", "The same board as level 8")
	tab.AwaitText("#changes", "6 levels differ from sweep monday")
	tab.AwaitText("#levels", markup)
	tab.Inspect("sweep-failed")
	tab.Click("#only-failed")
	awaitLevels(tab, "3 5 9 11")
	tab.Click("#sort-level")
	awaitLevels(tab, "11 9 5 3")
	tab.Choose("#since", "planned")
	tab.Click("#compare")
	tab.AwaitText("#changes", "20 levels differ from sweep planned")
	awaitLevels(tab, "11 9 5 3")
	tab.Click("#all-changes")
	tab.AwaitText("h1", "Changes")
	tab.AwaitText("main", "Level 19")
	tab.Inspect("sweep-changes")

	tab.Open(c.URL + "/sweeps/tuesday?language=es")
	tab.AwaitText("#verdict", "4 niveles impiden publicar")
	tab.Inspect("sweep-failed-spanish")
	tab.Click(`.mark-failed[href$="/5"]`)
	tab.Click(`a[lang="en"]`)
	tab.AwaitText("#unplayable", "is left over")
	if tab.Count(`.tiles [href="#tile-faulty"]`) == 0 || tab.Count(".tiles button") > 0 {
		t.Error("the invalid board has no red tile, or can be played")
	}
	tab.Inspect("level-invalid")
	watchASweepBeingCancelled(t, c, tab)
}

func watchASweepBeingCancelled(t *testing.T, c *consoletest.Console, tab *browser.Tab) {
	t.Helper()
	c.Call("POST /orders", sweepOrder(t, "long", `"range":"1-5000","batch":5`, ""))
	tab.Open(c.URL + "/sweeps/long")
	tab.AwaitText("main", "The sweep is running")
	if answer := c.Call("GET /sweeps/long", ""); answer.Status != http.StatusUnprocessableEntity {
		t.Errorf("a running sweep gives %d: %s", answer.Status, answer.Body)
	}
	c.Call("POST /orders/long/cancel", "")
	c.AwaitState("long", orders.Cancelled)
	tab.AwaitText("main", "stopped before its verdict")
	tab.Inspect("sweep-cancelled")
	tab.Open(c.URL + "/sweeps")
	for _, text := range []string{"Passed", "Did not pass", "Cancelled"} {
		tab.AwaitText("#sweeps", text)
	}
	tab.Inspect("sweeps")
}

func TestZoomingIntoALargeSweep(t *testing.T) {
	t.Parallel()
	count := testutil.Sized(200, 50_000)
	// Small boards are cheap to sweep. Later ones have more symbols, and a few are lost.
	random, all := rand.New(rand.NewPCG(3, 4)), make([]mahjong.Level, count)
	for i := range all {
		all[i] = mahjong.Level{Number: i + 1, Target: 1 - 0.25*float64(i)/float64(count), Tolerance: 0.3}
		letters := []byte("ABCDEFGH")[:4+5*i/count]
		random.Shuffle(len(letters), func(a, b int) { letters[a], letters[b] = letters[b], letters[a] })
		upper := boardtest.Row(string(letters))
		for j := range upper {
			upper[j].Y -= 2
		}
		random.Shuffle(len(letters), func(a, b int) { letters[a], letters[b] = letters[b], letters[a] })
		if all[i].Board = slices.Concat(upper, boardtest.Row(string(letters))); i%(count/3) == 40 {
			all[i].Board = boardtest.Stack("ABCDABCD")
		}
	}
	file := filepath.Join(t.TempDir(), "pack.jsonl")
	must(t, os.WriteFile(file, []byte(packOf(t, all)), 0o600))
	out := t.TempDir()
	rig.Start(t, rig.Cmd{Path: rig.Command(t, "producer"), Args: []string{"levels", "--pack", file, "--slots", "4", "--order", "large", "--out", out}}).Wait(4 * waitLimit)
	c, tab := consoletest.Start(t, consoletest.Options{Out: out}), browser.Start(t)
	if page := c.Page("/sweeps/large"); len(page.Body) > 600<<10 {
		t.Errorf("the page has %d bytes", len(page.Body))
	}
	tab.Open(c.URL + "/sweeps/large")
	tab.AwaitText("#curve", "levels at a time")
	tab.Inspect("sweep-large")
	tab.Click("#next-page")
	tab.AwaitText("#levels tbody th", "Level 51")
	tab.Click(`.plot a[href*="from=1&"]`)
	tab.AwaitText("#levels-title", fmt.Sprint("Levels 1 to ", count/10))
	tab.Type("#from", "seven")
	tab.Press(kb.Enter)
	tab.AwaitText("#range-error", `"seven" is not the number of a level`)
	tab.Type("#to", "9")
	tab.Type("#from", "7")
	tab.Press(kb.Enter)
	awaitLevels(tab, "7 8 9")
}

const gameIsIdle = `document.querySelector("#game:not([data-waiting])")`

func awaitGame(tab *browser.Tab, status mahjong.Status) {
	tab.Await(gameIsIdle + fmt.Sprintf(` && document.getElementById("felt").dataset.status === %q`, status))
}

// followHints clears a level by keyboard: H moves the focus to the hint, and Enter picks it.
func followHints(t *testing.T, tab *browser.Tab) {
	t.Helper()
	tab.Focus(".tile button")
	for tab.Count(".game-over") == 0 {
		if tab.Count("[data-next]") == 0 {
			tab.Press("h")
		}
		tab.Await(gameIsIdle + ` && "next" in document.activeElement.dataset`)
		tab.Press(kb.Enter)
		tab.Await(gameIsIdle)
	}
	awaitGame(tab, mahjong.Won)
}

func TestPlayingALevelInABrowser(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	c.Complete(sweepOrder(t, "pairs", `"pack":["file.txt"]`, packOf(t, slices.Concat(soundLevels()[:1], spoiltLevels()[2:3], soundLevels()[6:7]))))
	hard := soundLevels()[6]
	tab.Open(c.URL + "/sweeps/pairs/levels/7")
	tab.AwaitText("#news", fmt.Sprint(len(hard.Board), " tiles left"))
	tab.Inspect("level-start")

	// Picks that come faster than their answers are all made, in order.
	tab.Click(fmt.Sprint("#tile-", hard.Solution[0]))
	tab.Click("#solution")
	tab.AwaitText("#news", "The numbers give the solution")
	tab.Focus("#follow")
	tab.Press(strings.Repeat("n", 20))
	left := fmt.Sprint(len(hard.Board)-21, " tiles left")
	tab.AwaitText("#news", left)
	tab.Await(gameIsIdle)
	tab.Inspect("level-solution")
	tab.Click("#solution")
	tab.Click("#shuffle")
	tab.AwaitText("#news", "Shuffled")
	tab.Click("#hint")
	tab.AwaitText("#news", "The game can be won after that")
	tab.Await(gameIsIdle)
	tab.Click("#game summary")
	tab.Inspect("level-hint")

	// The game is all in the address, so it outlives the console.
	const faces = `[...document.querySelectorAll("#felt use")].map(use => use.getAttribute("href")).join()`
	before := browser.Evaluate[string](tab, faces)
	c.Kill()
	tab.Click("#undo")
	tab.AwaitText("#trouble", "does not answer")
	c.Restart()
	tab.Reload()
	tab.AwaitText("#news", left)
	if browser.Evaluate[string](tab, faces) != before {
		t.Error("the board is another after a restart")
	}
	tab.Click("#restart")
	tab.AwaitText("#news", fmt.Sprint(len(hard.Board), " tiles left"))

	tab.Click("#previous-level")
	tab.AwaitText("h1", "Unsolvable")
	tab.Click("#solution")
	tab.AwaitText("#news", "No order of picks clears this board")
	tab.Focus("#tile-8")
	tab.Press(kb.ArrowRight)
	tab.Await(`document.activeElement.ariaLabel === "carrot, layer 1"`)
	for tile := range 4 {
		tab.Click(fmt.Sprint("#tile-", tile))
	}
	awaitGame(tab, mahjong.Lost)
	tab.AwaitText(".game-over", "The tray is full")
	tab.Inspect("level-lost")
	tab.Press(kb.Enter)
	awaitGame(tab, mahjong.Playing)

	tab.Click("#previous-level")
	tab.AwaitText("h1", "Level 1")
	followHints(t, tab)
	tab.Inspect("level-won")
	tab.Press(kb.Enter)
	tab.AwaitText("h1", "Level 3")

	for name, test := range map[string]struct {
		options string
		board   mahjong.Board
		slots   int
	}{
		"triples": {`"match":3,"slots":5`, boardtest.Stack("ABABAB"), 7},
		"cover":   {`"free":"cover"`, boardtest.Row("ABAB"), 4},
		"classic": {`"rule":"classic"`, boardtest.Stack("AA"), 2},
	} {
		for i := range test.board {
			test.board[i].Symbol += 60 // These have badges.
		}
		c.Complete(sweepOrder(t, name, `"pack":["file.txt"],`+test.options, packOf(t, []mahjong.Level{{Number: 1, Board: test.board}})))
		tab.Open(c.URL + "/sweeps/" + name + "/levels/1")
		if name == "classic" {
			tab.AwaitText(".game-over", "No set is free")
			tab.Click(`.game-over [value="shuffle"]`)
			tab.AwaitText("#news", "they now lie below the board")
			tab.Inspect("level-classic")
		}
		if slots := tab.Count(".tray li"); slots != test.slots {
			t.Errorf("%s has %d slots", name, slots)
		}
		followHints(t, tab)
	}
}
