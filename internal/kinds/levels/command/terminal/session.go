package terminal

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

type session struct {
	level  mahjong.Level
	game   *mahjong.Game
	random *rand.Rand
	faces  map[mahjong.Symbol]rune
	colour bool

	// What the next screen shows: the board if it is stale, and the messages.
	stale    bool
	hinted   []int
	messages []string
	quit     bool
}

func (s *session) over() bool { return s.quit || s.game.Status() == mahjong.Won }

func (s *session) classic() bool { return s.level.Rules.Rule == mahjong.ClassicRule }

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
		for s.game.Undo() {
			s.stale = true
		}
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
	board, tray := s.game.Board(), s.game.Tray()
	if s.game.Shuffle(s.random) != nil {
		return s.refuse("The tray is full; undo before you shuffle.")
	}
	switch {
	case !slices.EqualFunc(board, s.game.Board(), func(a, b mahjong.Tile) bool { return a.Position == b.Position }):
		s.say("Some tiles could never be free together, so they were laid out below the board.")
	case !s.classic() && !slices.Equal(tray, s.game.Tray()):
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

// solve shows a way from the first board: the level's own, if it is right.
func (s *session) solve(ctx context.Context) {
	verdict, solution, rules := mahjong.Solved, s.level.Solution, s.level.Rules.WithDefaults()
	if solution == nil || gate.Inspect(s.level) != nil {
		for ; ; rules.Slots++ {
			// The board is valid, and the game ends with the context.
			verdict, solution, _ = rules.Solver(mahjong.DefaultSteps).Solve(ctx, s.level.Board)
			if verdict == mahjong.Solved || rules.Slots == rules.Tray {
				break
			}
		}
	}
	how := fmt.Sprintf("%d slots", rules.Slots)
	if s.classic() {
		how = "the classic rule"
	}
	if verdict != mahjong.Solved {
		s.say(fmt.Sprintf("With %s this level is %s.", how, verdict))
		return
	}
	s.say(fmt.Sprintf("From the start, with %s: %s", how, strings.Trim(fmt.Sprint([]int(solution)), "[]")))
}

func (s *session) say(message string) { s.messages = append(s.messages, message) }

func (s *session) refuse(message string) bool {
	s.say(message)
	return false
}
