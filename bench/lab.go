//go:build unix

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/testutil/rig"
)

// A lab is a folder with freshly built programs, and the sizes to try them at.
type lab struct {
	dir, checkout string
	// small and large count the series of the usual order and the large one.
	small, large int
	runs         int
}

func (l lab) build(ctx context.Context) error {
	_, err := rig.RunTool(ctx, l.checkout, "go", "build", "-o", l.dir+"/", "./cmd/...", "./bench/baseline", "github.com/nats-io/nats-server/v2")
	return err
}

func (l lab) program(name string) string { return filepath.Join(l.dir, name) }

func (l lab) out() string { return filepath.Join(l.dir, "out") }

// clear empties what was stored and moves it aside, and lets the disk settle before the
// next clock starts. It deletes nothing: ext4 without a journal steps over every file that
// was deleted in the last minute each time it makes one, which the next run would pay for.
func (l lab) clear() error {
	defer syscall.Sync()
	err := filepath.WalkDir(l.out(), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return os.Truncate(path, 0)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return os.Rename(l.out(), l.out()+"-"+rand.Text())
}

// A cost is what a process took, from its start to its exit.
type cost struct {
	wall, cpu time.Duration
	peakMiB   float64
}

// microsecondsEach shares the CPU time among a number of items.
func (c cost) microsecondsEach(count int) float64 { return 1e6 * c.cpu.Seconds() / float64(count) }

type process struct {
	cmd            *exec.Cmd
	began          time.Time
	stdout, stderr bytes.Buffer
}

func (l lab) start(ctx context.Context, program string, args ...string) (*process, error) {
	zerolog.Ctx(ctx).Info().Msg(filepath.Base(program) + " " + strings.Join(args, " "))
	p := &process{cmd: exec.CommandContext(ctx, program, args...), began: time.Now()}
	// A TIRADA_NATS of the user's must not send these orders to a real queue.
	p.cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "TIRADA_") })
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = l.dir, &p.stdout, &p.stderr
	return p, p.cmd.Start()
}

// run returns what a program printed, and what it cost.
func (l lab) run(ctx context.Context, program string, args ...string) ([]byte, cost, error) {
	p, err := l.start(ctx, program, args...)
	if err != nil {
		return nil, cost{}, err
	}
	if err := p.cmd.Wait(); err != nil {
		return nil, cost{}, fmt.Errorf("%s: %w\n%s", program, err, &p.stderr)
	}
	return p.stdout.Bytes(), p.cost(), nil
}

// kill ends a server as a crash would. It may be called again.
func (p *process) kill() cost {
	_ = p.cmd.Process.Kill() // It fails only if the process has ended.
	_ = p.cmd.Wait()         // This reports the signal.
	return p.cost()
}

func (p *process) cost() cost {
	state := p.cmd.ProcessState
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / (1 << 10)
	if runtime.GOOS == "darwin" { // It counts bytes, and the others KiB.
		peak /= 1 << 10
	}
	return cost{wall: time.Since(p.began), cpu: state.UserTime() + state.SystemTime(), peakMiB: peak}
}
