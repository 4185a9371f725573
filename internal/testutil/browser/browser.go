// Package browser drives a real Chromium as a person would. A script error or a breach of
// the content security policy fails the test.
package browser

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/tirada/tirada/internal/testutil"
)

// waitLimit only keeps a hang from stalling the suite.
const waitLimit = time.Minute

// A Tab is one tab of a browser. Selectors are CSS, and whatever names one waits for it.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// Start returns the tab of a new browser, 1280 pixels wide, which ends with the test.
func Start(t testing.TB) *Tab {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(testutil.Program(t, "chromium")), chromedp.DisableGPU, chromedp.WSURLReadTimeout(waitLimit),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("accept-lang", "en-GB"),
		// It would start a renderer for its own address bar, which nobody sees, and a spare one.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"),
		// Chromium will not start as root with its sandbox.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	})
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	return open(t, ctx, t.Errorf)
}

// NewTab opens another window of the same browser, with the same cookies.
func (tab *Tab) NewTab() *Tab { return open(tab.t, tab.ctx, tab.t.Errorf) }

// WatchedTab is [Tab.NewTab] for a test of what fails a test. It passes each fault to report.
func (tab *Tab) WatchedTab(report func(format string, args ...any)) *Tab {
	return open(tab.t, tab.ctx, report)
}

func open(t testing.TB, parent context.Context, report func(string, ...any)) *Tab { //nolint:revive // As in package testing, t comes first.
	ctx, stop := chromedp.NewContext(parent, chromedp.WithNewWindow(true))
	tab := &Tab{t, ctx}
	messages, dialogs := chromedp.Console(ctx), chromedp.Events(ctx, page.JavascriptDialogOpening)
	var watching sync.WaitGroup
	watching.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			// Chromium also logs each answer that is an error, which many tests ask for.
			isRefusal := message.Source == "network" && !strings.Contains(message.URL, "/static/")
			if message.IsException() || message.Type == chromedp.ConsoleError && !isRefusal {
				report("the browser says: %s (%s:%d)", message, message.URL, message.Line+1)
			}
		}
	})
	watching.Go(func() {
		for dialog, err := range dialogs {
			if err != nil {
				return
			}
			if dialog.Type == page.DialogTypeAlert {
				report("a script ran that should have stayed text: alert(%q)", dialog.Message)
			}
			_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) // The next step fails if this does.
		}
	})
	t.Cleanup(func() {
		stop()
		watching.Wait()
	})
	tab.Resize(laptop)
	return tab
}

func run[T any](tab *Tab, what string, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, waitLimit)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%s: %v\nThe page says:\n%s", what, err, tab.wholeText())
	}
	return value
}

func (tab *Tab) wholeText() string {
	ctx, cancel := context.WithTimeout(tab.ctx, 5*time.Second)
	defer cancel()
	text, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText.slice(0, 3000)`)) // It only adds to a failure.
	return text
}
