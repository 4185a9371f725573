package terminal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

const lineWidth = 78

// facesOf gives each symbol a letter: A to Z, a to z, and then other alphabets.
func facesOf(board mahjong.Board) map[mahjong.Symbol]rune {
	faces := make(map[mahjong.Symbol]rune)
	for _, tile := range board {
		faces[tile.Symbol] = 0
	}
	letter := 'A'
	for _, symbol := range slices.Sorted(maps.Keys(faces)) {
		for !unicode.IsUpper(letter) && !unicode.IsLower(letter) {
			letter++
		}
		faces[symbol] = letter
		letter++
	}
	return faces
}

// screen returns what has changed since the last one, and a prompt.
func (s *session) screen() string {
	var lines []string
	if s.stale && s.game.Status() != mahjong.Won {
		lines = s.position()
	}
	lines = append(lines, s.messages...)
	switch status := s.game.Status(); {
	case status == mahjong.Won:
		lines = append(lines, fmt.Sprintf("Level %d is won.", s.game.Level.Number))
	case status == mahjong.Lost && s.stale && s.game.IsClassic():
		lines = append(lines, "No set is free and the game is lost. Undo, shuffle or restart.")
	case status == mahjong.Lost && s.stale:
		lines = append(lines, "The tray is full and the game is lost. Undo or restart.")
	}
	s.stale, s.messages = false, nil
	if s.over() {
		return strings.Join(append(lines, ""), "\n")
	}
	return strings.Join(append(lines, "> "), "\n")
}

func (s *session) position() []string {
	board := s.game.Board()
	var remaining []int
	for tile := range board {
		if s.game.OnBoard(tile) {
			remaining = append(remaining, tile)
		}
	}
	title := fmt.Sprintf("Level %d", s.game.Level.Number)
	if s.game.Level.Skeleton != "" {
		title += ", " + s.game.Level.Skeleton
	}
	lines := []string{"", fmt.Sprintf("%s: %d of %d tiles left", title, len(remaining), len(board))}
	lines = append(lines, s.draw(board, remaining)...)

	// Tiles that match stand side by side.
	free := s.game.Free()
	slices.SortStableFunc(free, func(a, b int) int { return cmp.Compare(board[a].Symbol, board[b].Symbol) })
	lines = append(lines, "Free:")
	for _, tile := range free {
		name := " " + s.label(board, tile)
		if len(lines[len(lines)-1])+len(name) > lineWidth {
			lines = append(lines, "     ")
		}
		lines[len(lines)-1] += name
	}

	slots := slices.Repeat([]string{"[ ]"}, s.game.Level.Rules.WithDefaults().Tray)
	for i, symbol := range s.game.Tray() {
		slots[i] = fmt.Sprintf("[%c]", s.faces[symbol])
	}
	if s.game.IsClassic() {
		return append(lines, "Picked: "+strings.Join(slots, " "))
	}
	return append(lines, "Tray: "+strings.Join(slots, " "))
}

func (s *session) label(board mahjong.Board, tile int) string {
	return fmt.Sprintf("%c%d", s.faces[board[tile].Symbol], tile)
}

func (s *session) name(tiles []int) string {
	names := make([]string, len(tiles))
	for i, tile := range tiles {
		names[i] = s.label(s.game.Board(), tile)
	}
	return strings.Join(names, ", then ")
}
