package console

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tirada/tirada/internal/testutil/browser"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
)

// printedCard returns a card's barcode and its numbers in reading order, from its CSV file.
func printedCard(t *testing.T, c *consoletest.Console, order string, card int) (barcode string, numbers []string) {
	file, err := os.Open(filepath.Join(c.Out, order, "batch-000001.csv"))
	must(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	must(t, err)
	row := rows[card][slices.Index(rows[0], "code"):]
	return fmt.Sprintf("%06d-%s", card, row[0]), slices.DeleteFunc(row[1:], func(square string) bool { return square == "" })
}

// inspectBoard also demands that nothing of the board is cut off or needs scrolling.
func inspectBoard(t *testing.T, board *browser.Tab, name string) {
	t.Helper()
	const spills = `[...document.querySelectorAll("html, #hall-board, #hall-board .stage, #hall-board .latest, .flashboard, .flashboard > *")]
		.filter(e => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2).map(e => e.tagName + "." + e.className).slice(0, 3)`
	for _, screen := range []browser.Screen{{Width: 1920, Height: 1080}, {Width: 1024, Height: 768}, {Width: 390, Height: 844}} {
		board.Resize(screen)
		if spilt := browser.Evaluate[[]string](board, spills); len(spilt) > 0 {
			t.Errorf("%s at %v: %v do not fit", name, screen, spilt)
		}
	}
	board.Inspect(name)
}

func TestAWholeNightInABrowser(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	tab.Open(c.URL + "/nights")
	tab.Inspect("nights-empty")
	tab.Click("#new-night")
	tab.AwaitText("h1", "needs paper")
	c.Complete(`{"kind":"bingo","order":"books","options":{"series":40,"games":2,"seed":"night"}}`)

	tab.Open(c.URL + "/nights/new?order=books")
	tab.Type("#title", "Friday "+markup)
	tab.Type("#night", "no spaces\n")
	tab.AwaitText(".note.error", "not a valid name")
	tab.Inspect("night-new-error")
	tab.Type("#night", "friday\n")
	tab.Type("#reward-0", "€50")
	tab.Choose("#prize-1", "")
	tab.Click("#source-typed")
	tab.Type("#sold-0", "1-50\n")
	tab.AwaitText(".note.error", "41-50 is outside the order")
	tab.Inspect("night-setup-error")
	board := tab.NewTab()
	board.Open(c.URL + "/nights/friday/board")
	board.AwaitText("h1", "Friday "+markup)
	inspectBoard(t, board, "board-waiting")
	tab.Type("#sold-0", "1-20\n")
	tab.AwaitText("#desk-heading", "120 cards in play")
	tab.Click("#correct")
	tab.Type("#sold-0", "1-30\n")
	tab.AwaitText("#desk-heading", "180 cards in play")
	board.AwaitText("#board-prize", "€50")

	// From here on the caller needs only the keyboard.
	barcode, numbers := printedCard(t, c, "books", 1)
	calls := 0
	call := func(balls ...string) {
		for _, ball := range balls {
			calls++
			tab.Press(ball + kb.Enter)
			tab.Await(fmt.Sprintf(`document.querySelector("#call-count").innerText === "Ball %d of 90" && !document.querySelector("[aria-busy]")`, calls))
		}
	}
	scan := func(card, outcome string) {
		tab.Press(card + kb.Enter)
		tab.AwaitText("#checked", outcome)
	}
	typeCard := func(card, outcome string) {
		tab.PressShortcut('c')
		scan(card, outcome)
	}
	// Balls that are typed while the console is slow to answer wait their turn.
	c.Pause()
	tab.Press(strings.Join(numbers[:3], kb.Enter) + kb.Enter)
	c.Resume()
	calls = 3
	call(numbers[3])
	tab.Press(numbers[0] + kb.Enter)
	tab.AwaitText("#notice", "already out, as call 1")
	tab.Inspect("caller-refused")
	call(numbers[7])
	tab.PressShortcut('u')
	calls--
	tab.AwaitText("#call-count", "Ball 4 of")
	scan(barcode, "It needs 1 more ball")
	call(numbers[4])
	tab.AwaitText("#standing .winners", "000001")
	board.AwaitText("#call-count", "Ball 5 of")
	if page := string(c.Page("/nights/friday/board").Body); strings.Contains(page, "000001") || strings.Contains(page, "inner") {
		t.Error("the board gives the winner away")
	}
	inspectBoard(t, board, "board-90")
	typeCard("7", "Of another game")
	typeCard("421", "Not sold")
	typeCard("2"+barcode[6:], "Wrong check code")
	typeCard("999", "No such card")
	scan(barcode, "It has the prize")
	board.AwaitText("#board-outcome", "Card 000001 · Valid")
	tab.Inspect("caller-valid")
	inspectBoard(t, board, "board-90-card")
	scan(barcode, "Already checked")
	tab.PressShortcut('a')
	board.AwaitText("#board-won", "000001")
	board.AwaitText("#board-prize", "Full house")

	// What is being typed outlives a refresh and a crash.
	tab.Press(numbers[5])
	c.Kill()
	tab.Press(kb.Enter)
	tab.AwaitText("#trouble", "does not answer")
	board.AwaitText("#trouble", "does not answer")
	c.Restart()
	tab.Await(fmt.Sprintf(`document.querySelector("#ball").value === %q`, numbers[5]))
	call("")
	call(numbers[6:]...)
	for _, ball := range []string{"90", "89", "88", "87"} {
		if !slices.Contains(numbers, ball) {
			call(ball)
			break
		}
	}
	scan(barcode, "Late")
	tab.PressShortcut('a')
	tab.AwaitText("#notice", "No card is chosen")
	tab.Click("#claims [type=checkbox]")
	// The tick outlives the next event.
	typeCard("999", "No such card")
	tab.Click("#award")
	board.AwaitText("#board-prize", "Game over")
	inspectBoard(t, board, "board-over")

	// The second game is drawn, on the next page of the same books.
	tab.Click("#next-game")
	if page, sold := tab.Value("#page-0"), tab.Value("#sold-0"); page != "2" || sold != "1-30" {
		t.Errorf("the next game is offered on page %s of %s", page, sold)
	}
	tab.Click("#source-drawn")
	tab.Click("#start")
	tab.AwaitText("h1", "Game 2")
	tab.PressShortcut(' ')
	tab.AwaitText("#call-count", "Ball 1 of")
	drawn := tab.Text("#last-ball")
	tab.PressShortcut('u')
	tab.AwaitText("#moves", "comes out again")
	tab.PressShortcut('d')
	tab.AwaitText("#last-ball", drawn)
	tab.Inspect("caller-drawn")
	browser.Evaluate[bool](tab, `document.querySelector("#draw").dispatchEvent(new MouseEvent("click", {detail: 2, bubbles: true, cancelable: true}))`)
	barcode, _ = printedCard(t, c, "books", 7)
	scan(barcode, "Not valid")
	if got := tab.Text("#call-count"); got != "Ball 1 of 90" {
		t.Errorf("after half a double click and a scan, the desk is at %q", got)
	}

	// The books have no third page, and marked paper is not offered again.
	tab.Click("#next-game")
	if sold := tab.Value("#sold-0"); sold != "" {
		t.Errorf("a third game is offered on %s", sold)
	}
	tab.Open(c.URL + "/nights/friday")
	tab.Click("#close")
	board.AwaitText("#hall-board", "Thank you")
	tab.AwaitText("#desk-idle", "2 games were played")
	tab.Click("#record")
	for _, text := range []string{"sold 1-20", "sold 1-30", "Ball " + numbers[7] + " undone", strings.Join(numbers, ", "), "Card 000421: Not sold", "Full house: 000001"} {
		tab.AwaitText("#game-1", text)
	}
	tab.Inspect("night-record")
	if printed := pdftest.OpenFile(t, tab.Print("night-record")).Text(1); !strings.Contains(printed, "sold 1-30") || strings.Contains(printed, "Operations") || strings.Contains(printed, "Print the") {
		t.Errorf("the record prints as:\n%s", printed)
	}
	tab.Open(c.URL + "/nights")
	tab.AwaitText("table", "Closed")
	tab.Inspect("nights")
}

func TestANightOf75BallsOnTwoOrdersInSpanish(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	c.Complete(`{"kind":"bingo","order":"azul","options":{"balls":75,"cards":900,"data-only":true,"seed":"azul"}}`)
	c.Complete(`{"kind":"bingo","order":"rojo","options":{"balls":75,"cards":12,"seed":"rojo"}}`)
	tab.Open(c.URL + "/nights/new?order=azul&order=rojo&language=es")
	tab.Type("#night", "fiesta\n")
	tab.Choose("#prize-0", "own")
	tab.Type("#name-0", "Punto <b>")
	tab.Click("#source-typed")
	tab.Click("#start")
	tab.AwaitText(".note.error", "La figura está vacía")
	tab.Click(`[name="cell-0"][value="0"]`)
	tab.Inspect("night-setup-pattern")
	tab.Click("#start")
	tab.AwaitText("#prizes", "Punto <b>")

	_, numbers := printedCard(t, c, "rojo", 3)
	tab.Press("n" + numbers[0] + kb.Enter)
	tab.AwaitText("#notice", "va bajo la B")
	tab.Press("b" + numbers[0] + kb.Enter)
	tab.AwaitText("#standing", "Página 1 de")
	board := tab.NewTab()
	board.Open(c.URL + "/nights/fiesta/board")
	inspectBoard(t, board, "board-75")
	tab.PressShortcut('c')
	tab.Press("3" + kb.Enter)
	tab.AwaitText("#check-notice", "está en varios pedidos")
	tab.Inspect("caller-75-ambiguous")
	tab.Click(`#check-notice [value="rojo"]`)
	tab.AwaitText("#checked", "Válido")
	board.AwaitText("#board-outcome", "Válido")
	inspectBoard(t, board, "board-75-card")

	// With an order gone the balls go on, and the desk says what it no longer knows.
	must(t, os.Rename(filepath.Join(c.Out, "azul"), filepath.Join(t.TempDir(), "azul")))
	c.Restart()
	tab.AwaitText("#standing", "El pedido azul se ha sustituido o borrado")
	tab.Press("75" + kb.Enter)
	board.AwaitText("#last-ball", "75")
	tab.Inspect("caller-75-no-order")
}

func TestTheBoardOfEachNightFitsWithLongTexts(t *testing.T) {
	t.Parallel()
	c, board := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	for _, balls := range []int{30, 75, 80, 90} {
		name := fmt.Sprint("of-", balls)
		c.Complete(fmt.Sprintf(`{"kind":"bingo","order":%q,"options":{"balls":%d,"cards":6,"data-only":true}}`, name, balls))
		n := openNight(t, c, name, name)
		n.do("games", fmt.Sprintf(`"sales":[{"order":%q,"sold":"1-6"}],"prizes":[{"name":"corners"},{"name":"two-lines","reward":"A ham, a cheese and two bottles of cider"}]`, name))
		for range 12 {
			n.do("balls", "")
		}
		n.do("pass", "")
		board.Open(c.URL + "/nights/" + name + "/board")
		inspectBoard(t, board, "board-"+name)
	}
}

func TestAStaleFormDoesNothingAndShowsTheNight(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	c.Complete(`{"kind":"bingo","order":"paper","options":{"balls":30,"cards":6}}`)
	openNight(t, c, "friday", "paper").do("games", `"sales":[{"order":"paper","sold":"1"}]`)
	var last consoletest.Answer
	for _, want := range []int{http.StatusSeeOther, http.StatusConflict} {
		request := c.NewRequest("POST /nights/friday/draw", strings.NewReader("after=2"))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		if last = c.Send(request); last.Status != want {
			t.Fatalf("got status %d, want %d", last.Status, want)
		}
	}
	if page := string(last.Body); !strings.Contains(page, "nothing was done") || !strings.Contains(page, "Ball 1 of 30") {
		t.Errorf("the page is %s", page)
	}
}
