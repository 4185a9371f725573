package faults

import (
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

func TestMain(m *testing.M) {
	testutil.WaitInParallel()
	// Tests read the buckets too, and parallel ones cannot set variables.
	for name, value := range map[string]string{"AWS_ACCESS_KEY_ID": rig.S3AccessKey, "AWS_SECRET_ACCESS_KEY": rig.S3SecretKey, "AWS_SESSION_TOKEN": ""} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("net/http.(*persistConn).readLoop"), goleak.IgnoreAnyFunction("net/http.(*persistConn).writeLoop"))
}

const (
	// patience only keeps a hang from stalling the suite. Nothing is timed.
	patience = 4 * time.Minute
	// silence is both the workers' AckWait and the collectors' lease.
	silence = 2 * time.Second
	// fixedDate makes PDFs and manifests comparable.
	fixedDate = "SOURCE_DATE_EPOCH=1767225600"
)

// A site is a whole installation.
type site struct {
	t       *testing.T
	natsURL string
	s3      *rig.S3
	// line lies between the roles and S3.
	line       *rig.Proxy
	collectors []*rig.Process
	// probes holds the address of each collector's metrics.
	probes  []string
	workers []*rig.Process
}

func newSite(t *testing.T, natsURL string) *site {
	s3 := rig.StartS3(t, rig.S3Options{})
	return &site{t: t, natsURL: natsURL, s3: s3, line: rig.StartProxy(t, s3.Address)}
}

func (s *site) start(program string, args ...string) *rig.Process {
	return rig.Start(s.t, rig.Cmd{Path: rig.Command(s.t, program), Args: args, Env: append(s.s3.Env(), fixedDate)})
}

func (s *site) storageFlags() []string {
	return []string{"--out", s.s3.Location() + "/orders", "--s3-endpoint", "http://" + s.line.Address}
}

func (s *site) addCollector(replicas int) {
	probe := rig.FreeAddress(s.t)
	s.probes = append(s.probes, probe)
	s.collectors = append(s.collectors, s.start("collector", slices.Concat(s.storageFlags(), []string{
		"--nats", s.natsURL, "--listen", probe, "--replicas", strconv.Itoa(replicas), "--ack-wait", silence.String(), "--lease", silence.String(),
	})...))
}

func (s *site) addWorkers(count int) {
	for range count {
		s.workers = append(s.workers, s.start("worker", "--nats", s.natsURL, "--concurrency", "2"))
	}
}

func (s *site) bucket() store.Store {
	bucket, err := store.Open(store.Config{Location: s.s3.Location() + "/orders", S3: store.S3Options{Endpoint: s.s3.Endpoint, Region: "us-east-1"}})
	must(s.t, err)
	return bucket
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
