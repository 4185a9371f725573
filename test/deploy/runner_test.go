package deploy

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// waitLimit is how long a command may take on a busy machine.
const waitLimit = 5 * time.Minute

// A container is what Compose or Kubernetes would run.
type container struct {
	// host is the name under which others reach it.
	host string
	argv []string
	env  map[string]string
	// files and folders are what is mounted, by their paths inside.
	files   map[string]string
	folders []string
}

// A runner runs containers as processes. Every host:port that they name becomes a
// loopback port of its own, so a wrong name or port connects to nothing.
type runner struct {
	t         *testing.T
	addresses map[string]string
}

func newRunner(t *testing.T) *runner { return &runner{t: t, addresses: map[string]string{}} }

var (
	hostAndPort = regexp.MustCompile(`[a-z0-9.-]*:\d{4}\b`)
	mountedPath = regexp.MustCompile(`(^|")(/etc|/data)\b`)
)

// relocate rewrites the addresses in a text, as the container at self sees them.
func (s *runner) relocate(self, text string) string {
	return hostAndPort.ReplaceAllStringFunc(text, func(address string) string {
		if host, port, _ := strings.Cut(address, ":"); slices.Contains([]string{"", "0.0.0.0", "127.0.0.1"}, host) {
			address = self + ":" + port
		}
		if s.addresses[address] == "" {
			s.addresses[address] = rig.FreeAddress(s.t)
		}
		return s.addresses[address]
	})
}

func (s *runner) start(c container) *rig.Process {
	s.t.Helper()
	root := s.t.TempDir()
	move := func(text string) string {
		return mountedPath.ReplaceAllString(s.relocate(c.host, text), "${1}"+root+"${2}")
	}
	for _, folder := range c.folders {
		must(s.t, os.MkdirAll(root+folder, 0o777))
	}
	for path, text := range c.files {
		must(s.t, os.MkdirAll(filepath.Dir(root+path), 0o777))
		must(s.t, os.WriteFile(root+path, []byte(move(text)), 0o600))
	}
	cmd := rig.Cmd{Path: program(s.t, c.argv[0])}
	for _, arg := range c.argv[1:] {
		cmd.Args = append(cmd.Args, move(arg))
	}
	for name, value := range c.env {
		cmd.Env = append(cmd.Env, name+"="+move(value))
	}
	return rig.Start(s.t, cmd)
}

// run waits for a container that must succeed.
func (s *runner) run(c container) {
	s.t.Helper()
	s.start(c).Succeed(waitLimit)
}

func program(t *testing.T, name string) string {
	t.Helper()
	switch name {
	case "nats-server":
		return rig.NATSServer(t)
	case "healthcheck":
		return rig.Build(t, "./deploy/healthcheck", name)
	case "sh":
		testutil.Program(t, "curl") // The one script needs it.
		return name
	case "versitygw":
		return testutil.Program(t, name)
	default:
		return rig.Command(t, name)
	}
}

// tool starts an installed program at the top of the checkout.
func tool(t *testing.T, name string, args ...string) *rig.Process {
	t.Helper()
	return rig.Start(t, rig.Cmd{Path: testutil.Program(t, name), Args: args, Dir: rig.Root(t), Env: []string{"HOME=" + t.TempDir(), "KUBECONFIG=" + os.DevNull}})
}

// source returns a file of the checkout.
func source(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(rig.Root(t), path))
	must(t, err)
	return string(data)
}

func wantNoViolation(t *testing.T, server *rig.Process) {
	t.Helper()
	for line := range strings.Lines(server.Stderr()) {
		if strings.Contains(line, "Violation") {
			t.Errorf("NATS refused a role: %s", line)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
