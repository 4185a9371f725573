package bingo

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/tirada/tirada/pkg/engine"
)

// codeLetters has no vowels, so that a code spells no word, and no digits, so
// that no spreadsheet takes one for a number. Their count is prime, which makes
// the last letter catch every single error and every swap.
const codeLetters = "BCDFGHJKLMNPRSTVWXZ"

// A Code is the check code printed on a card: five letters that only the seed
// predicts, and a sixth that guards them against typing errors.
type Code [6]byte

func (c Code) String() string { return string(c[:]) }

// A Coder works out the codes of one seed.
type Coder struct{ secret [32]byte }

// NewCoder returns the Coder for a seed. Codes are as hard to guess as the seed.
func NewCoder(seed engine.Seed) Coder { return Coder{seed.Key("bingo code")} }

// Code is [Coder.CodeOf] for a card of 90 balls.
func (c *Coder) Code(card *Card) Code {
	squares := card.Squares()
	return c.CodeOf(&squares)
}

// CodeOf returns a card's code, which depends on its numbers in reading order.
func (c *Coder) CodeOf(squares *Squares) Code {
	// A variant's messages have one length, so a secret prefix is as sound as an
	// HMAC, for a quarter of the hashing.
	var buffer [64]byte
	sum := sha256.Sum256(squares.AppendNumbers(append(buffer[:0], c.secret[:]...)))
	digits := binary.BigEndian.Uint64(sum[:])

	const base = uint64(len(codeLetters))
	var code Code
	var weighted uint64
	for i := range len(code) - 1 {
		code[i] = codeLetters[digits%base]
		weighted += uint64(i+1) * (digits % base)
		digits /= base
	}
	code[len(code)-1] = codeLetters[weighted%base]
	return code
}

// ParseCode reads a code in either case. It refuses any code with one wrong
// letter or with two letters swapped.
func ParseCode(text string) (Code, error) {
	var code Code
	letters := strings.ToUpper(strings.TrimSpace(text))
	if len(letters) != len(code) || strings.Trim(letters, codeLetters) != "" {
		return code, fmt.Errorf("%.20q is not a check code; a code is %d letters out of %s", text, len(code), codeLetters)
	}
	weighted := 0
	for i := range len(code) - 1 {
		weighted += (i + 1) * strings.IndexByte(codeLetters, letters[i])
	}
	if codeLetters[weighted%len(codeLetters)] != letters[len(code)-1] {
		return code, fmt.Errorf("check code %s has a wrong or swapped letter; read it from the card again", letters)
	}
	return Code([]byte(letters)), nil
}
