package rig

import (
	"os"
	"os/exec"
	"syscall"
)

// tieToParent has the kernel kill the process if the test binary dies, and
// gives it a process group of its own for killDescendants.
func tieToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

func killDescendants(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL) // Mostly there are none.
}
