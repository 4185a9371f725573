package faults

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

func TestMain(m *testing.M) {
	testutil.WaitInParallel()
	rig.UseS3Keys()
	rig.Main(m)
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
	s3Proxy *rig.Proxy
	// program finds the build that is started next: the checkout's, or the release's.
	program func(t testing.TB, name string) string
	// links, unless it is nil, gains a proxy to NATS for each collector and worker.
	links      map[*rig.Process]*rig.Proxy
	collectors []*rig.Process
	// probes holds the address of each collector's metrics.
	probes  []string
	workers []*rig.Process
}

func newInstallation(t *testing.T, natsURL string) *installation {
	return newInstallationOn(t, natsURL, rig.Versitygw)
}

func newInstallationOn(t *testing.T, natsURL string, server rig.S3Program) *installation {
	s3 := rig.StartS3(t, rig.S3Options{Program: server})
	return &installation{t: t, natsURL: natsURL, s3: s3, s3Proxy: rig.StartProxy(t, s3.Address), program: rig.Command}
}

func (s *installation) start(program string, args ...string) *rig.Process {
	return rig.Start(s.t, rig.Cmd{Path: s.program(s.t, program), Args: args, Env: append(s.s3.Env(), fixedDate)})
}

func (s *installation) startDaemon(program string, args ...string) *rig.Process {
	if s.links == nil {
		return s.start(program, append(args, "--nats", s.natsURL)...)
	}
	link := rig.StartProxy(s.t, strings.TrimPrefix(s.natsURL, "nats://"))
	daemon := s.start(program, append(args, "--nats", "nats://"+link.Address)...)
	s.links[daemon] = link
	return daemon
}

// forget drops a collector or a worker that has been stopped for good.
func (s *installation) forget(daemon *rig.Process) {
	if i := slices.Index(s.collectors, daemon); i >= 0 {
		s.collectors, s.probes = slices.Delete(s.collectors, i, i+1), slices.Delete(s.probes, i, i+1)
	}
	s.workers = slices.DeleteFunc(s.workers, func(p *rig.Process) bool { return p == daemon })
}

func (s *installation) storageFlags() []string {
	return []string{"--out", s.s3.Location() + "/orders", "--s3-endpoint", "http://" + s.s3Proxy.Address}
}

func (s *installation) addCollector(replicas int) {
	probe := rig.FreeAddress(s.t)
	s.probes = append(s.probes, probe)
	s.collectors = append(s.collectors, s.startDaemon("collector", slices.Concat(s.storageFlags(), []string{
		"--listen", probe, "--replicas", strconv.Itoa(replicas), "--ack-wait", failoverTime.String(), "--lease", failoverTime.String(),
	})...))
}

func (s *installation) addWorkers(count int) {
	for range count {
		s.workers = append(s.workers, s.startDaemon("worker", "--concurrency", "2"))
	}
}

func (s *installation) bucket() store.Store {
	bucket, err := store.Open(store.Config{Location: s.s3.Location() + "/orders", S3: store.S3Options{Endpoint: s.s3.Endpoint, Region: "us-east-1"}})
	must(s.t, err)
	return bucket
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
