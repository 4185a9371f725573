//go:build !unix

package rig

import "os"

const hasSignals = false

var pauseSignal, resumeSignal os.Signal
