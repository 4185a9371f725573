package play

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A Move is the index of a tile that was picked, or a shuffle.
type Move int

const shuffleMove Move = -1

// Moves are a game so far.
type Moves []Move

const (
	// MaxShuffles bounds the work of replaying a game.
	MaxShuffles = 20
	// maxMoves allows for a classic shuffle, which may put two tiles back.
	maxMoves = mahjong.MaxTiles + 3*MaxShuffles
)

// The separator needs no escaping in an address.
const separator, shuffleText = ".", "s"

// ParseMoves reads what [Moves.String] writes.
func ParseMoves(text string) (moves Moves, _ error) {
	if text == "" {
		return nil, nil
	}
	if count := strings.Count(text, separator) + 1; count > maxMoves {
		return nil, fmt.Errorf("there are %d moves, and no game has more than %d", count, maxMoves)
	}
	for word := range strings.SplitSeq(text, separator) {
		tile, isTile := Action(word).Tile()
		move := Move(tile)
		if word == shuffleText {
			move = shuffleMove
		} else if !isTile {
			return nil, fmt.Errorf("move %d is %.20q; write a tile's number, or s for a shuffle, with dots between, as in 12.7.s", len(moves)+1, word)
		}
		moves = append(moves, move)
	}
	if count := moves.shuffles(); count > MaxShuffles {
		return nil, fmt.Errorf("there are %d shuffles, and the limit is %d", count, MaxShuffles)
	}
	return moves, nil
}

// String returns such as "12.7.s.40".
func (m Moves) String() string {
	words := make([]string, len(m))
	for i, move := range m {
		if words[i] = strconv.Itoa(int(move)); move == shuffleMove {
			words[i] = shuffleText
		}
	}
	return strings.Join(words, separator)
}

func (m Moves) shuffles() (count int) {
	for _, move := range m {
		if move == shuffleMove {
			count++
		}
	}
	return count
}
