// Package terminal lets a person play a mahjong level by typing lines.
package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels/play"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

const instructions = `A letter is a tile's symbol, and only free tiles show their number. The digit on a tile's lower edge is its layer.
Type numbers to pick tiles, or: (h)int, (u)ndo, (s)huffle, (r)estart, solve, help, (q)uit.`

// Play runs a game until it is won, the player quits or the input ends.
func Play(ctx context.Context, streams cli.Streams, level mahjong.Level, random *rand.Rand) error {
	game, err := play.New(level, random)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &session{
		game: game, faces: facesOf(level.Board), colour: showsColour(streams.Out),
		stale: true, messages: []string{instructions},
	}
	if level.Rules.WithoutDefaults() != (mahjong.Rules{}) {
		s.messages = []string{fmt.Sprintf("Rules: %v.", level.Rules), instructions}
	}
	lines := readLines(ctx, streams.In)
	for {
		if _, err := io.WriteString(streams.Out, s.screen()); err != nil || s.over() {
			return err
		}
		var next line
		select {
		case <-ctx.Done():
			next.err = io.EOF
		case next = <-lines:
		}
		if errors.Is(next.err, io.EOF) {
			_, err := fmt.Fprintln(streams.Out)
			return err
		}
		if next.err != nil {
			return fmt.Errorf("reading commands: %w", next.err)
		}
		s.runLine(ctx, next.text)
	}
}

func showsColour(out io.Writer) bool {
	return cli.IsTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

type line struct {
	text string
	err  error
}

// readLines reads in the background, since nothing interrupts a terminal's Read.
func readLines(ctx context.Context, in io.Reader) <-chan line {
	lines := make(chan line)
	go func() {
		scanner := bufio.NewScanner(in)
		for next := (line{}); next.err == nil; {
			if scanner.Scan() {
				next.text = scanner.Text()
			} else if next.err = scanner.Err(); next.err == nil {
				next.err = io.EOF
			}
			select {
			case lines <- next:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}
