//go:build unix

package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
)

// describeMachine names the processor and the memory only on Linux.
func describeMachine() string {
	hardware := fmt.Sprintf("%d cores", runtime.GOMAXPROCS(0))
	if model := procValue("/proc/cpuinfo", "model name"); model != "" {
		hardware += " of " + model
	}
	var kibibytes float64
	if _, err := fmt.Sscan(procValue("/proc/meminfo", "MemTotal"), &kibibytes); err == nil {
		hardware += fmt.Sprintf(", %.0f GiB", kibibytes/(1<<20))
	}
	return fmt.Sprintf("%s, %s/%s, %s.", hardware, runtime.GOOS, runtime.GOARCH, runtime.Version())
}

// procValue returns what follows "key:" in a file, or "".
func procValue(path, key string) string {
	text, _ := os.ReadFile(path) // A system without the file has no such key.
	for line := range strings.Lines(string(text)) {
		if name, value, _ := strings.Cut(line, ":"); strings.TrimSpace(name) == key {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
