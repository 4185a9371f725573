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
	// waitLimit only keeps a hang from stalling the suite. Nothing is timed.
	waitLimit = 4 * time.Minute
	// failoverTime is both the workers' AckWait and the collectors' lease.
	failoverTime = 2 * time.Second
	// fixedDate makes PDFs and manifests comparable.
	fixedDate = "SOURCE_DATE_EPOCH=1767225600"
)

// An installation is the roles with their NATS and S3 servers.
type installation struct {
	t       *testing.T
	natsURL string
	s3      *rig.S3
	// s3Proxy lies between the roles and S3.
	s3Proxy    *rig.Proxy
	collectors []*rig.Process
	// probes holds the address of each collector's metrics.
	probes  []string
	workers []*rig.Process
}

func newInstallation(t *testing.T, natsURL string) *installation {
	s3 := rig.StartS3(t, rig.S3Options{})
	return &installation{t: t, natsURL: natsURL, s3: s3, s3Proxy: rig.StartProxy(t, s3.Address)}
}

func (s *installation) start(program string, args ...string) *rig.Process {
	return rig.Start(s.t, rig.Cmd{Path: rig.Command(s.t, program), Args: args, Env: append(s.s3.Env(), fixedDate)})
}

func (s *installation) storageFlags() []string {
	return []string{"--out", s.s3.Location() + "/orders", "--s3-endpoint", "http://" + s.s3Proxy.Address}
}

func (s *installation) addCollector(replicas int) {
	probe := rig.FreeAddress(s.t)
	s.probes = append(s.probes, probe)
	s.collectors = append(s.collectors, s.start("collector", slices.Concat(s.storageFlags(), []string{
		"--nats", s.natsURL, "--listen", probe, "--replicas", strconv.Itoa(replicas), "--ack-wait", failoverTime.String(), "--lease", failoverTime.String(),
	})...))
}

func (s *installation) addWorkers(count int) {
	for range count {
		s.workers = append(s.workers, s.start("worker", "--nats", s.natsURL, "--concurrency", "2"))
	}
}

func (s *installation) bucket() store.Store {
	bucket, err := store.Open(store.Config{Location: s.s3.Location() + "/orders", S3: store.S3Options{Endpoint: s.s3.Endpoint, Region: "us-east-1"}})
	must(s.t, err)
	return bucket
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(waitLimit); !holds(); time.Sleep(20 * time.Millisecond) {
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
