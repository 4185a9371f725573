package check

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// Codes is [FaceCodes] for cards of 90 balls.
func Codes(seed engine.Seed) func(card *bingo.Card, code bingo.Code) bool {
	isRight := FaceCodes(seed)
	return func(card *bingo.Card, code bingo.Code) bool {
		return isRight(&bingo.Face{Squares: card.Squares(), Code: code})
	}
}

// FaceCodes returns a function that reports whether a card of the given seed
// carries the right check code.
//
// The code's first five letters are the lowest five base-19 digits, lowest
// first, of the first 64 bits of a SHA-256 over the seed's key and the card's
// numbers in reading order. The sixth is the sum of each digit times its place.
func FaceCodes(seed engine.Seed) func(face *bingo.Face) bool {
	const letters = "BCDFGHJKLMNPRSTVWXZ"
	key := seed.Key("bingo code")
	return func(face *bingo.Face) bool {
		message := append(make([]byte, 0, 64), key[:]...)
		for _, number := range &face.Squares {
			if number != bingo.Blank {
				message = append(message, byte(number))
			}
		}
		hash := sha256.Sum256(message)
		n := binary.BigEndian.Uint64(hash[:])
		a, b, c, d, e := n%19, n/19%19, n/(19*19)%19, n/(19*19*19)%19, n/(19*19*19*19)%19
		return face.Code == bingo.Code{letters[a], letters[b], letters[c], letters[d], letters[e], letters[(a+2*b+3*c+4*d+5*e)%19]}
	}
}
