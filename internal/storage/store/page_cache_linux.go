package store

import (
	"os"

	"golang.org/x/sys/unix"
)

// dropFromCache frees the memory of a flushed file for the next one. Always taking
// fresh pages can treble the cost of writing, and pushes other files out of memory.
func dropFromCache(file *os.File) {
	_ = unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED) // It is only advice.
}
