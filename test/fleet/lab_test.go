package fleet

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestMain(m *testing.M) {
	testutil.WaitInParallel()
	rig.UseS3Keys()
	rig.Main(m)
}

// waitLimit only keeps a hang from stalling the suite.
const waitLimit = 10 * time.Minute

// parallelUnlessLong leaves the machine to a test that takes figures.
func parallelUnlessLong(t *testing.T) {
	if !testutil.Long() {
		t.Parallel()
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A bucket is an S3 server behind a proxy that counts requests, and can delay them.
type bucket struct {
	server *rig.S3
	// Store bypasses the proxy.
	store.Store
	endpoint string
	requests atomic.Int64
	latency  atomic.Int64
}

// startS3 starts MinIO in a long run, whose figures are taken on that.
func startS3(t *testing.T) *rig.S3 {
	return rig.StartS3(t, rig.S3Options{Program: testutil.Sized(rig.Versitygw, rig.MinIO)})
}

func startBucket(t *testing.T) *bucket {
	b := &bucket{server: startS3(t)}
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: b.server.Address})
	forward.Transport = &http.Transport{MaxIdleConnsPerHost: 512}
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		b.requests.Add(1)
		time.Sleep(time.Duration(b.latency.Load()))
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	b.endpoint, b.Store = proxy.URL, b.open(t, b.server.Endpoint)
	return b
}

func (b *bucket) open(t *testing.T, endpoint string) store.Store {
	s, err := store.Open(store.Config{Location: b.server.Location(), S3: store.S3Options{Endpoint: endpoint, Region: b.server.Region}})
	must(t, err)
	return s
}

func (b *bucket) flags() []string {
	return []string{"--out", b.server.Location(), "--s3-endpoint", b.endpoint}
}

func start(t *testing.T, path string, args ...[]string) *rig.Process {
	return rig.Start(t, rig.Cmd{Path: path, Args: slices.Concat(args...), Env: []string{
		"AWS_ACCESS_KEY_ID=" + rig.S3AccessKey, "AWS_SECRET_ACCESS_KEY=" + rig.S3SecretKey, "AWS_REGION=us-east-1", "SOURCE_DATE_EPOCH=1767225600",
	}})
}

// A role is a worker or a collector.
type role struct {
	*rig.Process
	t   *testing.T
	url string
}

func startRole(t *testing.T, program string, nats *rig.NATS, flags ...string) role {
	address := rig.FreeAddress(t)
	return role{start(t, rig.Command(t, program), []string{"--nats", nats.URL, "--listen", address}, flags), t, "http://" + address}
}

// metric returns the value of a series, or 0 while there is none.
func (r role) metric(series string) float64 {
	page, _ := rig.Fetch(r.url+"/metrics", nil)
	match := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindSubmatch(page)
	if match == nil {
		return 0
	}
	value, err := strconv.ParseFloat(string(match[1]), 64)
	must(r.t, err)
	return value
}

func (r role) await(series string, value int) {
	r.t.Helper()
	testutil.Eventually(r.t, series+" to reach "+strconv.Itoa(value), func() bool { return r.metric(series) >= float64(value) })
}

const completeOrders = `tirada_orders_ended_total{state="complete"}`

// placeBingo has the collector accept that many orders, named after their numbers.
func placeBingo(t *testing.T, nats *rig.NATS, prefix string, count int, options ...string) {
	pipeline, err := app.Connect(t.Context(), queue.Config{URL: nats.URL, Client: "producer"}, waitLimit)
	must(t, err)
	defer pipeline.Close()
	set, err := app.App{Kinds: kinds.All()}.NewOptions("bingo")
	must(t, err)
	must(t, drafttest.Assign(set, options...))
	var placing errgroup.Group
	placing.SetLimit(16)
	for i := range count {
		draft, err := app.NewDraft(t.Context(), set, app.CommonOptions{Name: new(jobs.Name(prefix + strconv.Itoa(i)))}, userfile.Disk)
		must(t, err)
		placing.Go(func() error {
			_, err := pipeline.Place(t.Context(), draft)
			return err
		})
	}
	must(t, placing.Wait())
}
