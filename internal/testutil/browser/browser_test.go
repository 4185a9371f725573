package browser_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/browser"
)

func TestPlantedFaultsAreCaught(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "style-src 'self'")
		_, _ = io.WriteString(w, `<!doctype html><p style="color: red"><input><img width=500 height=5 alt="" src="data:,"><pre>`+strings.Repeat("wide", 30)+`</pre><script>alert(1); missing()</script>`)
	}))
	defer server.Close()
	var mu sync.Mutex
	var said string
	tab := browser.Start(t).WatchedTab(func(format string, args ...any) {
		mu.Lock()
		defer mu.Unlock()
		said += fmt.Sprintf(format, args...)
	})
	tab.Open(server.URL)
	for _, want := range []string{"missing is not defined", "Content Security Policy", "alert("} {
		testutil.Eventually(t, want, func() bool {
			mu.Lock()
			defer mu.Unlock()
			return strings.Contains(said, want)
		})
	}
	faults := strings.Join(tab.Faults("planted"), "\n")
	for _, want := range []string{"at 390 pixels: the page is", "at 1280 pixels: label"} {
		if !strings.Contains(faults, want) {
			t.Errorf("the faults lack %q:\n%s", want, faults)
		}
	}
}
