// Package boardtest builds small mahjong boards for tests. A letter is a symbol:
// A is 0, B is 1, and so on.
package boardtest

import "github.com/tirada/tirada/pkg/engine/mahjong"

// Row returns tiles side by side from the origin.
func Row(letters string) mahjong.Board {
	return lay(letters, func(i int) mahjong.Position { return mahjong.Position{X: 2 * i} })
}

// Stack returns tiles on top of one another at the origin, the top one first.
func Stack(letters string) mahjong.Board {
	return lay(letters, func(i int) mahjong.Position { return mahjong.Position{Z: len(letters) - 1 - i} })
}

// Loose returns tiles that touch neither each other nor a [Row] or a [Stack].
func Loose(letters string) mahjong.Board {
	return lay(letters, func(i int) mahjong.Position { return mahjong.Position{X: 4 * i, Y: 4} })
}

func lay(letters string, place func(int) mahjong.Position) mahjong.Board {
	board := make(mahjong.Board, len(letters))
	for i, letter := range letters {
		board[i] = mahjong.Tile{Position: place(i), Symbol: mahjong.Symbol(letter - 'A')}
	}
	return board
}
