package collector

import (
	"slices"
	"sync"
)

// hitches lists what is holding work up right now, so that an operator can see
// why. Each has a source, which clears it on getting through. The zero value is
// empty, and it is safe for concurrent use.
type hitches[Source comparable] struct {
	mu   sync.Mutex
	open []hitch[Source]
}

type hitch[Source comparable] struct {
	source  Source
	message string
}

func (h *hitches[Source]) note(source Source, message string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.open = append(h.without(source), hitch[Source]{source, message})
}

func (h *hitches[Source]) clear(source Source) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.open = h.without(source)
}

func (h *hitches[Source]) without(source Source) []hitch[Source] {
	return slices.DeleteFunc(h.open, func(open hitch[Source]) bool { return open.source == source })
}

// latest returns the newest message, or "" if all is well.
func (h *hitches[Source]) latest() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.open) == 0 {
		return ""
	}
	return h.open[len(h.open)-1].message
}
