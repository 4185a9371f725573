package cli

import (
	"io"
	"os"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/problem"
)

// A logLevel is one of zerolog's, or empty for the command's default.
type logLevel string

// newLogger writes JSON lines, or plain ones on a terminal.
func newLogger(w io.Writer, name logLevel, quiet bool) zerolog.Logger {
	level := zerolog.InfoLevel
	if IsTerminal(w) {
		w = zerolog.ConsoleWriter{Out: overwriter{w}, TimeFormat: time.TimeOnly, NoColor: os.Getenv("NO_COLOR") != ""}
		if quiet {
			level = zerolog.WarnLevel
		}
	}
	if chosen, err := zerolog.ParseLevel(string(name)); name != "" && err == nil {
		level = chosen
	}
	return zerolog.New(zerolog.SyncWriter(w)).Level(level).With().Timestamp().Logger()
}

// defaultLevels says in words what newLogger does without a level.
func defaultLevels(quiet bool) string {
	if quiet {
		return "warn on a terminal, and otherwise info"
	}
	return "info"
}

// An overwriter erases the terminal's line, where a progress bar may be, before
// each write.
type overwriter struct{ terminal io.Writer }

func (o overwriter) Write(line []byte) (int, error) {
	const eraseLine = "\r\x1b[K"
	if _, err := o.terminal.Write(append([]byte(eraseLine), line...)); err != nil {
		return 0, err
	}
	return len(line), nil
}

// describeForLog has the signature of [zerolog.ErrorMarshalFunc].
func describeForLog(err error) any {
	if err == nil {
		return nil
	}
	return problem.Flags.Describe(err)
}
