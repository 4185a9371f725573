package command

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/bingo"
	engine "github.com/tirada/tirada/pkg/engine/bingo"
)

// claimCommand is "puzzle claim".
type claimCommand struct {
	OrderDir string   `arg:"" help:"The order's folder, OUT/ORDER."`
	Card     string   `required:"" placeholder:"N" help:"The card's number, or its barcode as a scanner types it."`
	Called   []string `required:"" sep:"none" placeholder:"4,17,…" help:"The balls called so far, in order. May be repeated."`
	Code     *string  `placeholder:"CODE" help:"The check code printed on the card, to prove that it is genuine."`
	JSON     bool     `name:"json" help:"Print the verdict as JSON."`
}

func (*claimCommand) Help() string {
	return `Draws the card and says whether it has a line, two lines, a full house or nothing, on which ball, and whether that was the last one called. It exits with 0 for any verdict, and with 2 for a wrong code or an impossible ball.

Example:

	puzzle claim out/friday --card 41 --code TPWHND --called 54,3,16,87,25,61,30,76`
}

func (c *claimCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) error {
	order, err := tirada.OpenOrder(ctx, c.OrderDir)
	if err != nil {
		return err
	}
	verdict, err := order.Claim(ctx, bingo.Claim{Card: c.Card, Called: strings.Join(c.Called, ","), Code: c.Code})
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(streams.Out).Encode(verdict)
	}
	_, err = io.WriteString(streams.Out, describeVerdict(verdict))
	return err
}

// describeVerdict draws the card, with its called numbers in brackets, above the verdict.
func describeVerdict(v *bingo.Verdict) string {
	var b strings.Builder
	serial := fmt.Sprintf("series %d", v.Serial)
	if v.InBook {
		serial = fmt.Sprintf("book %d, game %d", v.Serial, v.Game)
	}
	code := "The check code was not given."
	if v.CodeChecked {
		code = "The check code is right."
	}
	fmt.Fprintf(&b, "Order %s, %s, card %d. %s\n\n", v.Order, serial, v.Card, code)
	drawCard(&b, v)
	b.WriteByte('\n')

	switch {
	case v.Lines == 0:
		fmt.Fprintf(&b, "NOTHING: no row is complete after call %d.\n", v.Calls)
	case v.OnLastBall:
		fmt.Fprintf(&b, "%s on ball %d, call %d: the last ball called.\n", strings.ToUpper(v.Result), v.Ball, v.Call)
	default:
		fmt.Fprintf(&b, "%s on ball %d, call %d of %d: NOT the last ball called.\n", strings.ToUpper(v.Result), v.Ball, v.Call, v.Calls)
	}
	for i, win := range v.Wins[:max(0, v.Lines-1)] {
		fmt.Fprintf(&b, "Before that: %s on ball %d, call %d.\n", bingo.Prize(i+1), win.Ball, win.Call)
	}
	return b.String()
}

func drawCard(b *strings.Builder, v *bingo.Verdict) {
	rule := strings.Repeat("+----", engine.Columns) + "+\n"
	b.WriteString(rule)
	for row, balls := range v.Rows {
		for _, ball := range balls {
			switch {
			case ball == engine.Blank:
				b.WriteString("|    ")
			case slices.Contains(v.Missing, int(ball)):
				fmt.Fprintf(b, "| %2d ", ball)
			default:
				fmt.Fprintf(b, "|[%2d]", ball)
			}
		}
		b.WriteByte('|')
		if slices.ContainsFunc(v.Wins, func(win engine.Win) bool { return win.Row == row+1 }) {
			b.WriteString(" complete")
		}
		b.WriteString("\n" + rule)
	}
}
