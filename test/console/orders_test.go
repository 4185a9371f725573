package console

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/testutil/browser"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
)

func readFile(t testing.TB, parts ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	must(t, err)
	return data
}

func namesInZip(t *testing.T, path string) string {
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	return strings.Join(names, " ")
}

func TestAnOrdersPageInABrowser(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	c.Complete(`{"kind":"bingo","order":"spring","options":{"series":250,"batch":100,"registry":"north","seed":"a-secret-seed"}}`)
	tab.Open(c.URL + "/orders/spring")
	tab.Click("#run-audit")
	tab.AwaitText("#audit", "1,500 cards are valid")
	tab.Inspect("order-complete")

	if names := namesInZip(t, tab.Download("#export-press")); names != "batch-000001.pdf batch-000002.pdf batch-000003.pdf packing.pdf SHA256SUMS" {
		t.Errorf("the press gets %s", names)
	}
	if got := tab.Download(`a[href$="batch-000002.pdf"]`); string(readFile(t, got)) != string(readFile(t, c.Out, "spring", "batch-000002.pdf")) {
		t.Error("the download is not the stored file")
	}
	tab.Type("#reprint-numbers", "9999")
	tab.Click("#reprint")
	tab.AwaitText("#reprint-error", "9999 is outside the order")
	tab.Type("#reprint-numbers", "7,120-121")
	if pages := len(pdftest.Open(t, readFile(t, tab.Download("#reprint"))).Pages()); pages != 3 {
		t.Errorf("the reprint has %d pages", pages)
	}

	// No page gives away the seed or a check code.
	code := strings.Split(strings.Split(string(readFile(t, c.Out, "spring", "batch-000001.csv")), "\n")[1], ",")[2]
	for _, path := range []string{"/orders", "/orders/spring", "/new/bingo?repeat=spring", "/operations", "/api/v1/orders", "/api/v1/orders/spring"} {
		page := c.Page(path)
		if text := string(page.Body); page.Status != 200 || len(code) != 6 || strings.Contains(text, "a-secret-seed") || strings.Contains(text, code) {
			t.Errorf("%s answers %d, or shows the seed or the code %q", path, page.Status, code)
		}
	}

	csv := filepath.Join(c.Out, "spring", "batch-000002.csv")
	must(t, os.Chmod(csv, 0o666))
	must(t, os.WriteFile(csv, []byte(markup), 0o666))
	tab.Click("#run-audit")
	tab.AwaitText("#audit", "batch-000002.csv")
	tab.AwaitText("#audit", "Do not print")
	tab.Inspect("order-faulty")
}

func TestTheListOfOrdersInABrowser(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	tab.Open(c.URL + "/orders")
	tab.AwaitText("#orders", "No orders yet")
	tab.Inspect("orders-empty")

	// The open page follows.
	c.Complete(`{"kind":"wordsearch","order":"Farm-book","options":{"list":["farm.txt"]},"files":{"farm.txt":"cow\nhen\ngoat"}}`)
	tab.AwaitText("#orders", "Farm-book")
	copyOrder(t, c.Out, "Farm-book", app.OrdersOnAPage+5)
	tab.AwaitText("#orders caption", fmt.Sprint(app.OrdersOnAPage+6, " orders"))
	tab.Click("#next-page")
	tab.AwaitText(".pager", "Page 2 of 2")
	if rows := tab.Count("tbody tr"); rows != 6 {
		t.Errorf("the second page has %d orders", rows)
	}
	tab.Type(`[name="q"]`, "FARM")
	tab.AwaitText("#orders caption", "1 order")
	tab.Choose(`[name="kind"]`, "bingo")
	tab.AwaitText("#orders", "No order matches")
	tab.Type(`[name="q"]`, markup)
	tab.Reload()
	if got := tab.Value(`[name="q"]`); got != markup {
		t.Errorf("after a reload the search is %q", got)
	}

	tab.Open(c.URL + "/orders/no-such-order")
	tab.AwaitText("#error", "There is no order")
	tab.Inspect("not-found")
}

// copyOrder gives an order's last state and a folder to that many more names, which is
// all that a list reads.
func copyOrder(t testing.TB, out, name string, copies int) {
	states, err := filepath.Glob(filepath.Join(out, "_states", name, "*.json"))
	must(t, err)
	for i := range copies {
		copied := fmt.Sprintf("copy-%05d", i)
		must(t, os.Mkdir(filepath.Join(out, copied), 0o777))
		must(t, os.Mkdir(filepath.Join(out, "_states", copied), 0o777))
		for _, state := range states {
			must(t, os.Link(state, filepath.Join(out, "_states", copied, filepath.Base(state))))
		}
	}
}
