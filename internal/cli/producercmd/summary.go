package producercmd

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
)

// printOutcome prints the closing summary of an order that has ended, and returns an
// error unless it is complete and found no fault. That error ends in retry, the
// command that continues the order.
func printOutcome(w io.Writer, status wire.Status, took time.Duration, retry string) error {
	switch status.State {
	case orders.Complete:
	case orders.Cancelled:
		return fmt.Errorf("order %s was cancelled at %s; to continue it, run: %s", status.Order, progress(status), retry)
	default:
		return fmt.Errorf("order %s failed at %s: %s; to continue it, run: %s", status.Order, progress(status), oneLine(status.LastError), retry)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Order %s is complete: %s %s, %s dropped", status.Order, phrase.Grouped(status.Count), status.Unit, phrase.CountedGrouped(status.Duplicates, "duplicate"))
	if took > 0 {
		fmt.Fprintf(&text, ", in %v", took.Round(10*time.Millisecond))
	}
	text.WriteString(".\n")
	for line := range strings.Lines(status.Summary) {
		fmt.Fprintln(&text, oneLine(strings.TrimSuffix(line, "\n")))
	}
	fmt.Fprintf(&text, "Files: %s\n", status.Location)
	if _, err := io.WriteString(w, text.String()); err != nil {
		return err
	}
	if status.Rejected {
		headline, _, _ := strings.Cut(status.Summary, "\n")
		return fmt.Errorf("order %s did not pass: %s", status.Order, oneLine(headline))
	}
	return nil
}

// printTable prints a row for each order.
func printTable(w io.Writer, orders ...wire.Status) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ORDER\tKIND\tSTATE\tPROGRESS\tRATE\tLEFT\tDUPLICATES\tLAST ERROR")
	for _, status := range orders {
		state := string(status.State)
		if status.Rejected {
			state += ", did not pass"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", status.Order, status.Kind, state,
			progress(status), rate(status), timeLeft(status), phrase.Grouped(status.Duplicates), oneLine(status.LastError))
	}
	return table.Flush()
}

func progress(status wire.Status) string {
	return fmt.Sprintf("%s of %s %s", phrase.Grouped(status.Done), phrase.Grouped(status.Count), status.Unit)
}

func rate(status wire.Status) string {
	switch {
	case status.Rate == 0:
		return "-"
	case status.Rate < 10:
		return fmt.Sprintf("%.1f/s", status.Rate)
	default:
		return phrase.Grouped(int(status.Rate)) + "/s"
	}
}

func timeLeft(status wire.Status) string {
	if status.Rate == 0 {
		return "-"
	}
	return time.Duration(status.SecondsLeft * float64(time.Second)).Round(time.Second).String()
}

// oneLine keeps text that came from a worker from breaking a row or steering the
// terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
