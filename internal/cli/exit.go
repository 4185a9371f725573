package cli

import "github.com/tirada/tirada/internal/problem"

// Exit statuses, which scripts rely on.
const (
	exitDone     = 0
	exitFailed   = 1
	exitBadInput = 2
)

// ExitStatus returns the exit status of a command that ended with err.
func ExitStatus(err error) int {
	switch {
	case err == nil:
		return exitDone
	case problem.IsBadInput(err):
		return exitBadInput
	default:
		return exitFailed
	}
}
