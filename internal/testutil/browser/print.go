package browser

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Print prints the page to NAME.pdf, beside the screenshots if they are saved, and
// returns its path.
func (tab *Tab) Print(name string) (path string) {
	tab.t.Helper()
	path = filepath.Join(cmp.Or(os.Getenv("TIRADA_SCREENSHOTS"), tab.t.TempDir()), name+".pdf")
	run(tab, "print", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		printed, err := chromedp.Call(ctx, page.PrintToPDF, page.PrintToPDFParams{})
		if err != nil {
			return err
		}
		return os.WriteFile(path, printed.Data, 0o666)
	}))
	return path
}
