//go:build unix

package rig

import "syscall"

const (
	hasSignals   = true
	pauseSignal  = syscall.SIGSTOP
	resumeSignal = syscall.SIGCONT
)
