package browser

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// PressShortcut presses a key whose typing a script may prevent. [Tab.Press] sends the
// character as an event of its own, which arrives whatever a script does.
func (tab *Tab) PressShortcut(key rune) {
	tab.t.Helper()
	events := kb.Encode(key)
	down, up := *events[0], *events[len(events)-1]
	down.Text = string(key)
	run(tab, fmt.Sprintf("press %q", key), chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, down)
		if err == nil {
			_, err = chromedp.Call(ctx, input.DispatchKeyEvent, up)
		}
		return err
	}))
}
