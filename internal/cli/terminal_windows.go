package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes reports whether a terminal will follow the sequences that erase a
// line and set a colour. A console of Windows prints them as text until it is asked.
func enableEscapes(terminal *os.File) bool {
	var mode uint32
	console := windows.Handle(terminal.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
