package release

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

const (
	module = "github.com/tirada/tirada"
	// patience only keeps a hang from stalling the suite.
	patience = time.Hour
)

var programs = []string{"collector", "console", "producer", "puzzle", "worker"}

// useInstalled does a shop's first job with the programs in bin, which is all of PATH.
func useInstalled(t *testing.T, bin, examples, version string) {
	dir := t.TempDir()
	command := func(program string, args ...string) rig.Cmd {
		return rig.Cmd{Path: filepath.Join(bin, program), Args: args, Dir: dir, Env: []string{"PATH=" + bin, "GOROOT=", "HOME=" + dir}}
	}
	for _, program := range programs {
		if got := rig.Start(t, command(program, "--version")).Succeed(patience); !strings.HasPrefix(got, program+" "+version+" go1.") {
			t.Errorf("%s --version printed %q, want %s", program, got, version)
		}
	}
	flyer := filepath.Join(examples, "sponsor-flyer.yaml")
	rig.Start(t, command("producer", "bingo", "--file", flyer, "--cards", "8", "--order", "flyer")).Succeed(patience)
	if report := rig.Start(t, command("puzzle", "audit", "out/flyer")).Succeed(patience); !strings.Contains(report, "2 sheets read back") {
		t.Errorf("the audit says:\n%s", report)
	}

	address := rig.FreeAddress(t)
	console := command("console", "--listen", address)
	console.Ready = rig.Answers("http://"+address+"/readyz", nil)
	rig.Start(t, console)
	// Each of these needs files that the program embeds, or the stored order.
	for path, want := range map[string]string{
		"/orders/flyer":                          "packing.pdf",
		"/new/bingo?example=sponsor-flyer":       "sponsor.pdf",
		"/api/v1/orders/flyer/files/packing.pdf": "%PDF-",
	} {
		if page, err := rig.Fetch("http://"+address+path, nil); err != nil || !strings.Contains(string(page), want) {
			t.Errorf("the console's %s lacks %q: %v", path, want, err)
		}
	}
}

// cloneCheckout returns a clone of the last commit, which a test may tag and build in.
func cloneCheckout(t *testing.T) string {
	if !testutil.Long() {
		t.Skip("set TIRADA_LONG=1 to build a release")
	}
	clone := filepath.Join(t.TempDir(), "tirada")
	tool(t, "", nil, "git", "clone", "--quiet", "--no-tags", rig.Root(t), clone)
	return clone
}

// tool returns what a program on PATH printed, if it succeeds.
func tool(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	return strings.TrimSpace(rig.Start(t, rig.Cmd{Path: testutil.Program(t, name), Args: args, Dir: dir, Env: env}).Succeed(patience))
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
