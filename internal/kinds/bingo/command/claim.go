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
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/userfile"
	engine "github.com/tirada/tirada/pkg/engine/bingo"
)

// claimCommand is "puzzle claim".
type claimCommand struct {
	OrderDir string   `arg:"" help:"The order's folder, OUT/ORDER."`
	Card     string   `required:"" placeholder:"N" help:"The card's number, or its barcode as a scanner types it."`
	Called   []string `required:"" sep:"none" placeholder:"4,17,…" help:"The balls called so far, in order. May be repeated."`
	Code     *string  `placeholder:"CODE" help:"The check code printed on the card, to prove that it is genuine."`
	Pattern  *string  `placeholder:"NAME|FILE" help:"The prize that is claimed: line, two-lines, corners, stamp, x, blackout, tombola's two, three or four, or a text file that draws one."`
	JSON     bool     `name:"json" help:"Print the verdict as JSON."`
}

func (*claimCommand) Help() string {
	return `Draws the card and says what it has won, on which ball, and whether that was the last one called. Without --pattern, a card of 90 balls is judged for a line, two lines and the full house, and any other for a line and the blackout. It exits with 0 for any verdict, and with 2 for a wrong code or an impossible ball.

Examples:

	puzzle claim out/friday --card 41 --code TPWHND --called 54,3,16,87,25,61,30,76
	puzzle claim out/charity --card 4711 --pattern corners --called 3,12,66,71,40`
}

func (c *claimCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) error {
	order, err := tirada.OpenOrder(ctx, c.OrderDir)
	if err != nil {
		return err
	}
	verdict, err := order.Claim(ctx, userfile.Disk, bingo.Claim{Card: c.Card, Called: strings.Join(c.Called, ","), Code: c.Code, Pattern: c.Pattern})
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(streams.Out).Encode(verdict)
	}
	_, err = io.WriteString(streams.Out, describeVerdict(verdict, c.Pattern != nil))
	return err
}

// describeVerdict draws the card, with its called numbers in brackets, above the verdict.
func describeVerdict(v *bingo.Verdict, forPattern bool) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Order %s, ", v.Order)
	if v.SerialLabel != "" {
		fmt.Fprintf(&b, "%s %d, ", v.SerialLabel, v.Serial)
	}
	if v.InBook {
		fmt.Fprintf(&b, "game %d, ", v.Game)
	}
	code := "The check code was not given."
	if v.CodeChecked {
		code = "The check code is right."
	}
	fmt.Fprintf(&b, "card %d. %s\n\n", v.Card, code)
	drawCard(&b, v)
	b.WriteByte('\n')

	switch {
	case !v.Won && (forPattern || v.Balls != engine.Balls90):
		fmt.Fprintf(&b, "NOTHING: %s is %s away after call %d.\n", v.Next, phrase.Counted(v.ToGo, "ball"), v.Calls)
	case !v.Won:
		fmt.Fprintf(&b, "NOTHING: no row is complete after call %d.\n", v.Calls)
	case v.OnLastBall:
		fmt.Fprintf(&b, "%s on ball %d, call %d: the last ball called.\n", strings.ToUpper(v.Result), v.Ball, v.Call)
	default:
		fmt.Fprintf(&b, "%s on ball %d, call %d of %d: NOT the last ball called.\n", strings.ToUpper(v.Result), v.Ball, v.Call, v.Calls)
	}
	if v.Won && len(v.Missing) > 0 && (forPattern || v.Balls != engine.Balls90) {
		fmt.Fprintf(&b, "The winning numbers: %s.\n", strings.Trim(fmt.Sprint(v.Winning), "[]"))
	}
	for _, win := range v.Earlier {
		fmt.Fprintf(&b, "Before that: %s on ball %d, call %d.\n", win.Name, win.Ball, win.Call)
	}
	return b.String()
}

func drawCard(b *strings.Builder, v *bingo.Verdict) {
	rule := strings.Repeat("+----", len(v.Rows[0])) + "+\n"
	b.WriteString(rule)
	for row, balls := range v.Rows {
		for _, ball := range balls {
			switch {
			case ball == 0 && v.Balls.HasFreeCentre():
				b.WriteString("|FREE")
			case ball == 0:
				b.WriteString("|    ")
			case slices.Contains(v.Missing, ball):
				fmt.Fprintf(b, "| %2d ", ball)
			default:
				fmt.Fprintf(b, "|[%2d]", ball)
			}
		}
		b.WriteByte('|')
		if slices.ContainsFunc(v.Wins, func(win bingo.Win) bool { return win.Row == row+1 }) {
			b.WriteString(" complete")
		}
		b.WriteString("\n" + rule)
	}
}
