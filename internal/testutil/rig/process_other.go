//go:build !linux

package rig

import (
	"os"
	"os/exec"
)

// Only Linux can tie a process's life to its parent's. Elsewhere it stays in
// the test's process group, where Ctrl-C reaches it.

func tieToParent(*exec.Cmd)       {}
func killDescendants(*os.Process) {}
func awaitStop(*os.Process)       {}
