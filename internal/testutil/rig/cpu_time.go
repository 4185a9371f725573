package rig

import (
	"time"

	"github.com/prometheus/procfs"
)

// CPU returns the processor time that a running process has used. Without Linux's
// /proc it skips the test.
func (p *Process) CPU() time.Duration {
	p.t.Helper()
	proc, err := procfs.NewProc(p.current().cmd.Process.Pid)
	if err != nil {
		p.t.Skipf("this test needs /proc: %v", err)
	}
	stat, err := proc.Stat()
	must(p.t, err)
	return time.Duration(stat.CPUTime() * float64(time.Second))
}
