// Package pack reads level packs as studios and their engines write them, and
// writes swept levels back with everything that they came with.
package pack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

const (
	// MaxBytes is the size of the largest pack, in all its files.
	MaxBytes = 128 << 20
	// MaxNumber is the highest number that a level may have.
	MaxNumber = 999_999_999
)

const exampleLevel = `{"level":1,"tiles":[[x,y,z,symbol],…]}`

// A Reading says how to read a pack.
type Reading struct {
	Units Units
	// Keep takes tiles and symbols in any form, and keeps all that a level has.
	// Without it, a pack is read as engine 1 did, whose stored orders must give the
	// same lines: a tile is four whole numbers, and unknown keys are dropped.
	Keep bool
}

// A Pack is the levels of one file or of several.
type Pack struct {
	// Entries are in the order of their files, and those of a folder by number.
	Entries []Entry
	// Rules and Players are the different ones that its levels record. A file's
	// wrapper gives the rules if none of its levels does.
	Rules   []mahjong.Rules
	Players []mahjong.Player
	// Keys are those beside the list of levels.
	Keys Keys
	// levelsKey is the pack's name for that list, or "" if it has no wrapper.
	levelsKey string
	Warnings  problem.Warnings

	// Text is UTF-8 that [Parse] reads as the same pack. Only [Read] sets it.
	Text string
	// Plain says that [Reading.Keep] would make no difference. Only [Read] sets it.
	Plain   bool
	matches matchCounts
}

// Keys are members of a JSON object, as they were written.
type Keys object

// Parse splits a pack into levels, each with a number of its own. They may follow
// each other, or be in an array, or in an object's list of "levels". Errors start
// with name and the line.
func Parse(name, text string, reading Reading) (Pack, error) {
	s := scanner{text: text, reading: reading, fileNumber: noNumber}
	p, err := s.parse(name)
	if reading.Keep {
		p.settleRates()
	}
	return p, err
}

func appendNew[T comparable](list []T, values ...T) []T {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

// addKeys keeps the first value of a key that several wrappers have.
func (p *Pack) addKeys(place string, keys object) {
	earlier := object(p.Keys)
	for _, m := range keys {
		switch first := earlier.get(m.key); {
		case strings.EqualFold(m.key, "levels") && isArray(m.value):
			// It would be taken for the list of levels when the pack is written.
			p.Keys = append(p.Keys, member{ownPrefix + m.key, m.value})
		case first == "":
			p.Keys = append(p.Keys, m)
		case compact(first) != compact(m.value):
			p.Warnings.Add("pack", place, "its key %.40q is %s, but an earlier pack has %s, which is kept", m.key, excerpt(m.value), excerpt(first))
		}
	}
}

func errNoLevels(name string) error {
	return fmt.Errorf("%s: the pack has no levels; write a line for each, as %s", name, exampleLevel)
}
