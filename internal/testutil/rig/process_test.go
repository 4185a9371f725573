//go:build unix

package rig_test

import (
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil/rig"
)

func shell(t *testing.T, script string, env ...string) *rig.Process {
	t.Helper()
	return rig.Start(t, rig.Cmd{Path: "sh", Args: []string{"-c", script}, Env: env})
}

func TestProcessReportsOutputAndStatus(t *testing.T) {
	t.Setenv("AWS_ACCESS_KEY_ID", "the developer's own")
	p := shell(t, `echo "$GIVEN$AWS_ACCESS_KEY_ID"; echo trouble >&2; exit 3`, "GIVEN=given")
	if status := p.Wait(time.Minute); status != 3 || p.Stdout() != "given\n" || p.Stderr() != "trouble\n" {
		t.Errorf("got status %d, stdout %q and stderr %q", status, p.Stdout(), p.Stderr())
	}
}

func TestProcessTakesSignals(t *testing.T) {
	p := shell(t, `trap 'exit 7' TERM; echo up; while :; do sleep 0.02; done`)
	p.WaitForOutput("up")
	p.Kill()
	if status := p.Wait(time.Minute); status != -1 {
		t.Errorf("after SIGKILL the status is %d, want -1", status)
	}

	p.Restart()
	p.WaitForOutput("up")
	p.Pause()
	p.Terminate()
	time.Sleep(200 * time.Millisecond)
	if !p.Running() {
		t.Error("a paused process acted on SIGTERM")
	}
	p.Resume()
	if status := p.Wait(time.Minute); status != 7 {
		t.Errorf("after SIGTERM the status is %d, want 7", status)
	}
}
