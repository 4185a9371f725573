package rig

import (
	"strings"
	"sync"
)

// tailLines is how much of each stream a failed test shows.
const tailLines = 60

// An output collects a stream that a test reads while a process writes it.
type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// tail returns the last lines under a heading, or nothing if there are none.
func (o *output) tail(heading string) string {
	text := strings.TrimSpace(o.String())
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	return "\n--- " + heading + "\n" + strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}
