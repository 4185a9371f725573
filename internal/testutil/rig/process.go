package rig

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	// waitLimit bounds a wait for something that should take a moment. It is
	// generous because CI machines are busy.
	waitLimit = time.Minute
	pollGap   = 20 * time.Millisecond
)

// A Cmd describes a process.
type Cmd struct {
	Path string
	Args []string
	// Env adds NAME=value pairs to the test's environment, from which settings
	// for Tirada, AWS, the servers and proxies have been removed.
	Env []string
	// Dir defaults to a temporary folder.
	Dir string
	// Ready, if set, is polled after each start until it returns nil.
	Ready func() error
}

// A Process is a program that a test can stop and start again.
type Process struct {
	t    testing.TB
	cmd  Cmd
	runs []*run
}

// A run is one life of a process.
type run struct {
	cmd            *exec.Cmd
	stdout, stderr output
	done           chan struct{}
}

// Start starts a process and waits until it is ready.
func Start(t testing.TB, cmd Cmd) *Process {
	t.Helper()
	if cmd.Dir == "" {
		cmd.Dir = t.TempDir()
	}
	p := &Process{t: t, cmd: cmd}
	t.Cleanup(p.cleanUp)
	p.start()
	return p
}

func (p *Process) start() {
	p.t.Helper()
	r := &run{cmd: exec.Command(p.cmd.Path, p.cmd.Args...), done: make(chan struct{})} //nolint:noctx // The test's context ends before its clean-up, which kills in order.
	r.cmd.Dir = p.cmd.Dir
	r.cmd.Env = append(neutralEnvironment(), p.cmd.Env...)
	r.cmd.Stdout, r.cmd.Stderr = &r.stdout, &r.stderr
	r.cmd.WaitDelay = time.Second // for a grandchild that holds the pipes
	tieToParent(r.cmd)
	if err := r.cmd.Start(); err != nil {
		p.t.Fatalf("start %s: %v", p.name(), err)
	}
	go func() {
		_ = r.cmd.Wait() // Wait reports the status.
		killDescendants(r.cmd.Process)
		close(r.done)
	}()
	p.runs = append(p.runs, r)
	if p.cmd.Ready != nil {
		p.Await("be ready", p.cmd.Ready)
	}
}

func neutralEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(pair), "=")
		family, _, _ := strings.Cut(name, "_")
		return slices.Contains([]string{"TIRADA", "AWS", "NATS", "MINIO", "VGW"}, family) ||
			name == "SOURCE_DATE_EPOCH" || strings.HasSuffix(name, "_PROXY")
	})
}

func (p *Process) name() string  { return filepath.Base(p.cmd.Path) }
func (p *Process) current() *run { return p.runs[len(p.runs)-1] }

// Kill sends SIGKILL and waits for the process to end. Like the other signals,
// it does nothing to a process that has ended.
func (p *Process) Kill() {
	p.t.Helper()
	p.signal(os.Kill)
	<-p.Done()
}

// Terminate sends SIGTERM. Follow it with [Process.Wait].
func (p *Process) Terminate() {
	p.t.Helper()
	p.signal(syscall.SIGTERM)
}

// Pause freezes the process with SIGSTOP, and on Linux waits until every thread
// has stopped. Its connections stay open.
func (p *Process) Pause() {
	p.t.Helper()
	p.signal(pauseSignal)
	awaitStop(p.current().cmd.Process)
}

// Resume sends SIGCONT.
func (p *Process) Resume() {
	p.t.Helper()
	p.signal(resumeSignal)
}

func (p *Process) signal(signal os.Signal) {
	p.t.Helper()
	if !p.Running() {
		return
	}
	if signal != os.Kill && !hasSignals {
		p.t.Skip("this test needs Unix signals")
	}
	if err := p.current().cmd.Process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		p.t.Fatalf("signal %s: %v", p.name(), err)
	}
}

// Restart kills the process if it is running, starts it again as before, and
// waits until it is ready.
func (p *Process) Restart() {
	p.t.Helper()
	p.Kill()
	p.start()
}

// Done is closed when the process ends. A restart makes a new channel.
func (p *Process) Done() <-chan struct{} { return p.current().done }

// Running reports whether the process has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.Done():
		return false
	default:
		return true
	}
}

// Wait returns the exit status, which is -1 after a fatal signal. It fails the
// test if the process outlasts the limit.
func (p *Process) Wait(limit time.Duration) int {
	p.t.Helper()
	select {
	case <-p.Done():
	case <-time.After(limit):
		p.t.Fatalf("%s is still running after %v", p.name(), limit)
	}
	return p.current().cmd.ProcessState.ExitCode()
}

// Succeed returns the standard output of a process that exits with 0 within the
// limit, and otherwise fails the test.
func (p *Process) Succeed(limit time.Duration) string {
	p.t.Helper()
	if status := p.Wait(limit); status != 0 {
		p.t.Fatalf("%s %q exited with %d:\n%s", p.name(), p.cmd.Args, status, p.Stderr())
	}
	return p.Stdout()
}

// Stdout returns what the process has printed since its last start.
func (p *Process) Stdout() string { return p.current().stdout.String() }

// Stderr is like [Process.Stdout].
func (p *Process) Stderr() string { return p.current().stderr.String() }

// WaitForOutput waits until standard output or standard error holds the text.
func (p *Process) WaitForOutput(text string) {
	p.t.Helper()
	p.Await("print "+text, func() error {
		if strings.Contains(p.Stdout(), text) || strings.Contains(p.Stderr(), text) {
			return nil
		}
		return errors.New("no such output")
	})
}

// Await polls check, and gives up at once if the process ends.
func (p *Process) Await(goal string, check func() error) {
	p.t.Helper()
	for deadline := time.Now().Add(waitLimit); ; time.Sleep(pollGap) {
		running := p.Running()
		switch err := check(); {
		case err == nil:
			return
		case !running:
			p.t.Fatalf("%s ended (%v) before it could %s: %v", p.name(), p.current().cmd.ProcessState, goal, err)
		case time.Now().After(deadline):
			p.t.Fatalf("%s did not %s in %v: %v", p.name(), goal, waitLimit, err)
		}
	}
}

func (p *Process) cleanUp() {
	if len(p.runs) == 0 {
		return
	}
	p.Kill()
	for _, r := range p.runs {
		// A process built with -race reports a race and carries on.
		if _, report, found := strings.Cut(r.stderr.String(), "WARNING: DATA RACE"); found {
			p.t.Errorf("%s has a data race:%.6000s", p.name(), report)
		}
	}
	if !p.t.Failed() {
		return
	}
	for i, r := range p.runs {
		p.t.Logf("%s %s\nrun %d of %d, %v%s%s", p.name(), strings.Join(p.cmd.Args, " "),
			i+1, len(p.runs), r.cmd.ProcessState, r.stdout.tail("stdout"), r.stderr.tail("stderr"))
	}
}
