package rig

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// tieToParent has the kernel kill the process if the test binary dies, and
// gives it a process group of its own for killDescendants.
func tieToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

func killDescendants(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL) // Mostly there are none.
}

// awaitStop waits until the process has stopped or ended. A signal is only
// queued, so a busy server could otherwise answer one more request.
func awaitStop(process *os.Process) {
	const changes = unix.WSTOPPED | unix.WEXITED | unix.WNOWAIT // WNOWAIT leaves the status to exec.Cmd.
	for {
		if err := unix.Waitid(unix.P_PID, process.Pid, new(unix.Siginfo), changes, nil); !errors.Is(err, unix.EINTR) {
			return
		}
	}
}
