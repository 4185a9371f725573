package rig_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestPauseReturnsOnceTheProcessHasStopped(t *testing.T) {
	p := shell(t, `echo "$$ up"; while :; do :; done`)
	p.WaitForOutput("up")
	id, _, _ := strings.Cut(p.Stdout(), " ")
	for range 200 {
		p.Pause()
		status, err := os.ReadFile(fmt.Sprintf("/proc/%s/status", id))
		if err != nil || !strings.Contains(string(status), "T (stopped)") {
			t.Fatalf("the process has not stopped (%v):\n%.80s", err, status)
		}
		p.Resume()
	}
}
