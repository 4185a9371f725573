package box

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// The largest box.
const (
	MaxSide   = 20
	MaxLayers = 10
)

// A Size is the room for a skeleton, in whole tiles.
type Size struct{ Across, Down, Layers int }

// String returns the size as "7x9x5".
func (s Size) String() string { return fmt.Sprintf("%dx%dx%d", s.Across, s.Down, s.Layers) }

// MarshalText implements [encoding.TextMarshaler].
func (s Size) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

var sizePattern = regexp.MustCompile(`^\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*$`)

// UnmarshalText reads "7x9x5", and refuses a size that is past the limits.
func (s *Size) UnmarshalText(text []byte) error {
	parts := sizePattern.FindStringSubmatch(string(text))
	if parts == nil {
		return fmt.Errorf("%.40q is not a box; give whole tiles across, down and layers, such as 7x9x5", text)
	}
	for i, side := range []*int{&s.Across, &s.Down, &s.Layers} {
		*side, _ = strconv.Atoi(parts[i+1]) // The pattern lets only numbers through.
	}
	return s.Validate()
}

// Validate returns an error if the size is past the limits.
func (s Size) Validate() error {
	if min(s.Across, s.Down) < 2 || max(s.Across, s.Down) > MaxSide || s.Layers < 1 || s.Layers > MaxLayers {
		return fmt.Errorf("%v is out of range; use 2 to %d tiles across and down, and 1 to %d layers", s, MaxSide, MaxLayers)
	}
	return nil
}

// Around returns the smallest box that holds a skeleton.
func Around(s *mahjong.Skeleton) Size {
	positions := s.Positions()
	low, high := positions[0], positions[0]
	for _, p := range positions {
		low = mahjong.Position{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
		high = mahjong.Position{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
	}
	// Positions are in half tiles, and a half rounds up.
	return Size{(high.X - low.X + 3) / 2, (high.Y - low.Y + 3) / 2, high.Z - low.Z + 1}
}

// Holds reports whether another box fits in this one, without being turned.
func (s Size) Holds(other Size) bool {
	return other.Across <= s.Across && other.Down <= s.Down && other.Layers <= s.Layers
}

func (s Size) volume() int { return s.Across * s.Down * s.Layers }
