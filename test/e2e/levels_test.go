package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil/rig"
)

func TestLargePackOverNATSStopsARelease(t *testing.T) {
	t.Parallel()
	queue, folder := rig.StartNATS(t, ""), t.TempDir()
	start := func(program string, args ...string) *rig.Process {
		return rig.Start(t, rig.Cmd{Path: rig.Command(t, program), Args: append(args, "--nats", queue.URL), Dir: folder})
	}
	start("collector", "--out", "out")
	start("worker")

	// A key that sweeps ignore takes the pack past the 1 MiB of a message.
	var pack strings.Builder
	for level := 1; level <= 30; level++ {
		tiles := "[[0,0,0,0],[2,0,0,1],[4,0,0,1],[6,0,0,0]]"
		if level == 17 {
			tiles = "[[0,0,0,0],[2,0,0,1],[4,0,0,0],[6,0,0,1]]"
		}
		fmt.Fprintf(&pack, `{"level":%d,"tiles":%s,"art":%q}`+"\n", level, tiles, strings.Repeat("x", 100_000))
	}
	must(t, os.WriteFile(filepath.Join(folder, "pack.jsonl"), []byte(pack.String()), 0o600))

	for _, run := range []struct {
		flags  string
		status int
		want   string
	}{
		{"--order monday --batch 7", 1, "level 17 is unsolvable"},
		{"--order tuesday --range 1-16 --compare monday", 0, "No level changed since sweep monday"},
	} {
		producer := start("producer", strings.Fields("levels --pack pack.jsonl "+run.flags)...)
		if status := producer.Wait(2 * time.Minute); status != run.status || !strings.Contains(producer.Stdout(), run.want) {
			t.Errorf("%s: got status %d and %q", run.flags, status, producer.Stdout())
		}
	}
}
