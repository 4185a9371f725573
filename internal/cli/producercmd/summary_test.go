package producercmd

import (
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
)

func running() wire.Status {
	return wire.Status{Order: "spring", Rate: 25_000.4, SecondsLeft: 89.7, Location: "out/spring", Progress: orders.Progress{
		Kind: "bingo", State: orders.Running, Done: 12_000, Count: 1_000_000, Unit: "series", Duplicates: 1, LastError: "no\tink\n\x1b[2J",
	}}
}

func TestTable(t *testing.T) {
	const want = `ORDER   KIND   STATE    PROGRESS                    RATE      LEFT   DUPLICATES  LAST ERROR
spring  bingo  running  12,000 of 1,000,000 series  25,000/s  1m30s  1           no ink  [2J
`
	var got strings.Builder
	if err := printTable(&got, running()); err != nil || got.String() != want {
		t.Errorf("got the error %v and\n%s", err, &got)
	}
}

func TestTheBarShowsRateAndTimeLeft(t *testing.T) {
	var terminal strings.Builder
	draw(newBar(&terminal), running())
	if want := "12,000 of 1,000,000 series, 25,000/s, 1m30s left"; !strings.Contains(terminal.String(), want) {
		t.Errorf("got %q, want %q in it", &terminal, want)
	}
}

func TestARejectedOrderPrintsItsSummaryAndFails(t *testing.T) {
	status := running()
	status.State, status.Rejected, status.Summary = orders.Complete, true, "Level 7 is unsolvable.\nSee report.pdf."
	const want = `Order spring is complete: 1,000,000 series, 1 duplicate dropped, in 1.23s.
Level 7 is unsolvable.
See report.pdf.
Files: out/spring
`
	var got strings.Builder
	err := printOutcome(&got, status, 1234*time.Millisecond, "")
	if got.String() != want || err == nil || err.Error() != "order spring did not pass: Level 7 is unsolvable." {
		t.Errorf("got the error %v and\n%s", err, &got)
	}
}
