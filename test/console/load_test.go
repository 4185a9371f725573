package console

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/web/api"
)

// A watchedOrder waits for a worker, on a cluster that counts the collector's requests.
type watchedOrder struct {
	console  *consoletest.Console
	requests atomic.Int64
}

func startWatchedOrder(t testing.TB) *watchedOrder {
	cluster := newCluster(t)
	cluster.startCollector()
	w := &watchedOrder{console: cluster.startConsole("")}
	w.console.Call("POST /orders", `{"kind":"bingo","order":"spring","options":{"series":1}}`)
	conn, err := nats.Connect(cluster.nats.URL)
	must(t, err)
	t.Cleanup(conn.Close)
	_, err = conn.Subscribe("tirada.control", func(*nats.Msg) { w.requests.Add(1) })
	must(t, err)
	must(t, conn.Flush())
	return w
}

// requestsASecond has browsers refresh the order's page, as its script does.
func (w *watchedOrder) requestsASecond(t testing.TB, browsers, refreshes int) float64 {
	w.requests.Store(0)
	began := time.Now()
	var watching sync.WaitGroup
	for i := range browsers {
		watching.Go(func() {
			time.Sleep(time.Duration(i) * time.Second / time.Duration(browsers))
			for range refreshes {
				if answer := w.console.Page("/orders/spring"); answer.Status != http.StatusOK {
					t.Errorf("a browser gets %d", answer.Status)
				}
				time.Sleep(time.Second)
			}
		})
	}
	watching.Wait()
	return float64(w.requests.Load()) / time.Since(began).Seconds()
}

func TestAHundredBrowsersShareTheCollectorsAnswers(t *testing.T) {
	t.Parallel()
	if rate := startWatchedOrder(t).requestsASecond(t, 100, 2); rate == 0 || rate > 1.5 {
		t.Errorf("the collector gets %.1f requests a second", rate)
	}
}

func BenchmarkBrowsers(b *testing.B) {
	w := startWatchedOrder(b)
	for _, browsers := range []int{1, 100} {
		b.Run(fmt.Sprint(browsers), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(w.requestsASecond(b, browsers, 15), "collector-requests/s")
			}
		})
	}
}

// BenchmarkPreview posts a form, as its script does after each change.
func BenchmarkPreview(b *testing.B) {
	c := consoletest.Start(b, consoletest.Options{})
	for _, form := range []struct {
		name, kind string
		fields     []string
	}{
		{"bingo", "bingo", []string{"series=10000"}},
		{"books with a logo", "bingo", []string{"series=500", "games=6", "paper=SRA3", "series-per-sheet=4", "logo=@" + example(b, "logo.png")}},
		{"artwork and a font", "bingo", []string{
			"balls=75", "cards=2000", "on=4", "card-area=20mm,90mm,170x180mm",
			"artwork=@" + example(b, "sponsor.pdf"), "font=@" + example(b, "fonts/LeagueSpartan-Bold.otf"),
		}},
		{"word searches", "wordsearch", []string{"count=50", "list=@" + example(b, "nature.csv")}},
		{"levels", "levels", []string{"range=1-1500"}},
	} {
		b.Run(form.name, func(b *testing.B) {
			for b.Loop() {
				if answer := upload(b, c, "POST /new/"+form.kind, form.fields...); !bytes.Contains(answer.Body, []byte("data:image/svg")) {
					b.Fatalf("no preview: %.2000s", answer.Body)
				}
			}
		})
	}
}

// BenchmarkList pauses between requests, so that many of them find the list out of date.
func BenchmarkList(b *testing.B) {
	const count = 10_000
	c := consoletest.Start(b, consoletest.Options{})
	c.Complete(`{"kind":"bingo","order":"spring","options":{"series":1}}`)
	copyOrder(b, c.Out, "spring", count-1)
	c.Restart()
	began := time.Now()
	if list := consoletest.Decode[api.OrderList](b, c.Call("GET /orders", ""), http.StatusOK); list.Total != count {
		b.Fatalf("the list has %d orders", list.Total)
	}
	first, slowest := time.Since(began), time.Duration(0)
	for b.Loop() {
		began = time.Now()
		c.Page("/orders?q=copy&page=100")
		slowest = max(slowest, time.Since(began))
		b.StopTimer()
		time.Sleep(500 * time.Millisecond)
		b.StartTimer()
	}
	b.ReportMetric(float64(first.Milliseconds()), "ms-after-start")
	b.ReportMetric(float64(slowest.Milliseconds()), "ms-slowest")
}

// BenchmarkBundle downloads a small export and one of two gigabytes, each from a new process.
func BenchmarkBundle(b *testing.B) {
	c := consoletest.Start(b, consoletest.Options{})
	for _, series := range []int{50_000, 1_200_000} {
		c.Complete(fmt.Sprintf(`{"kind":"bingo","order":"series-%d","options":{"series":%[1]d}}`, series))
		b.Run(fmt.Sprint(series, " series"), func(b *testing.B) {
			c.Restart()
			for b.Loop() {
				response, err := http.DefaultClient.Do(c.NewRequest(fmt.Sprintf("GET /orders/series-%d/exports/all", series), nil))
				must(b, err)
				size, err := io.Copy(io.Discard, response.Body)
				must(b, errors.Join(err, response.Body.Close()))
				b.ReportMetric(float64(size)/1e6, "MB")
			}
			b.ReportMetric(float64(c.PeakMemory()>>20), "peak-MiB")
		})
	}
}
