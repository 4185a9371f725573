package terminal

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/kinds/levels/play"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

type session struct {
	game   *play.Session
	faces  map[mahjong.Symbol]rune
	colour bool

	// What the next screen shows: the board if it is stale, and the messages.
	stale    bool
	hinted   []int
	messages []string
	quit     bool
}

func (s *session) over() bool { return s.quit || s.game.Status() == mahjong.Won }

// runLine stops at the first word that fails, since later ones count on it.
func (s *session) runLine(ctx context.Context, text string) {
	s.hinted = nil
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	for i, word := range words {
		if s.over() {
			return
		}
		if !s.command(ctx, word) {
			if rest := words[i+1:]; len(rest) > 0 {
				s.say(fmt.Sprintf("The rest of the line was skipped, from %.20q on.", rest[0]))
			}
			return
		}
	}
}

func (s *session) command(ctx context.Context, word string) (done bool) {
	switch word {
	case "h", "hint":
		s.hint()
	case "u", "undo":
		if !s.game.Undo() {
			return s.refuse("There is nothing to undo.")
		}
		s.stale = true
	case "s", "shuffle":
		return s.shuffle()
	case "r", "restart":
		s.stale = s.game.Restart() || s.stale
	case "solve":
		s.solve(ctx)
	case "?", "help":
		s.say(instructions)
	case "q", "quit", "exit":
		s.quit = true
	default:
		return s.pick(word)
	}
	return true
}

func (s *session) pick(word string) bool {
	// A tile may be typed as it is shown, with its letter.
	tile, err := strconv.Atoi(strings.TrimLeftFunc(word, unicode.IsLetter))
	if err != nil {
		return s.refuse(fmt.Sprintf("%.20q is neither a tile's number nor a command; type help for the list.", word))
	}
	if err := s.game.Pick(tile); err != nil {
		return s.refuse(fmt.Sprintf("Cannot pick %d: %v.", tile, err))
	}
	s.stale = true
	return true
}

func (s *session) shuffle() bool {
	switch shuffled, err := s.game.Shuffle(); {
	case err != nil:
		return s.refuse("The tray is full; undo before you shuffle.")
	case shuffled == play.TilesMoved:
		s.say("Some tiles could never be free together, so they were laid out below the board.")
	case shuffled == play.TrayShuffled:
		s.say("No set had room in the tray, so its last tile was shuffled too.")
	}
	s.stale = true
	s.say("Shuffled. The game can be won from here.")
	return true
}

func (s *session) hint() {
	hint, found := s.game.Hint()
	switch {
	case !found:
		s.say("Hint: no match is on offer and no win is in sight; undo or shuffle.")
	case hint.Winnable:
		s.say(fmt.Sprintf("Hint: pick %s. The game can be won after that.", s.name(hint.Tiles)))
	default:
		s.say(fmt.Sprintf("Hint: pick %s. No win is in sight after that; undo or shuffle.", s.name(hint.Tiles)))
	}
	s.hinted = hint.Tiles
	s.stale = s.stale || found && s.colour
}

func (s *session) solve(ctx context.Context) {
	solution, err := play.Solve(ctx, s.game.Level)
	if err != nil {
		return // The board is valid, and the game ends with the context.
	}
	how := fmt.Sprintf("%d slots", solution.Slots)
	if s.game.IsClassic() {
		how = "the classic rule"
	}
	if solution.Verdict != mahjong.Solved {
		s.say(fmt.Sprintf("With %s this level is %s.", how, solution.Verdict))
		return
	}
	s.say(fmt.Sprintf("From the start, with %s: %s", how, strings.Trim(fmt.Sprint([]int(solution.Picks)), "[]")))
}

func (s *session) say(message string) { s.messages = append(s.messages, message) }

func (s *session) refuse(message string) bool {
	s.say(message)
	return false
}
