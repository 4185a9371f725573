package rig

import (
	"fmt"
	"os"
	"runtime"
	"strings"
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

// PeakMemory returns the largest resident set, in bytes, that a running process has had
// since its last start. It skips the test on any system but Linux.
func (p *Process) PeakMemory() int {
	p.t.Helper()
	if runtime.GOOS != "linux" {
		p.t.Skip("this test reads /proc")
	}
	// The peak that wait reports would include this process's own, from before the exec.
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.current().cmd.Process.Pid))
	var kibibytes int
	if err == nil {
		_, peak, _ := strings.Cut(string(status), "VmHWM:")
		_, err = fmt.Sscan(peak, &kibibytes)
	}
	if err != nil {
		p.t.Fatalf("read the peak memory of %s: %v", p.name(), err)
	}
	return kibibytes << 10
}
