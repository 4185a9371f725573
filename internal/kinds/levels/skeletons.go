package levels

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/skeletonfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A storedSkeleton is a line of the skeletons that come with an order.
type storedSkeleton struct {
	Name      string   `json:"name"`
	Positions [][3]int `json:"positions"`
}

// encodeSkeletons gives the same bytes for the same skeletons, in whatever order
// and however often they were named.
func encodeSkeletons(skeletons []*mahjong.Skeleton) ([]byte, error) {
	lines := make([][]byte, len(skeletons))
	for i, s := range skeletons {
		stored := storedSkeleton{Name: s.Name()}
		for _, p := range s.Positions() {
			stored.Positions = append(stored.Positions, [3]int{p.X, p.Y, p.Z})
		}
		line, err := json.Marshal(stored)
		if err != nil {
			return nil, err
		}
		lines[i] = append(line, '\n')
	}
	slices.SortFunc(lines, bytes.Compare)
	return bytes.Join(slices.CompactFunc(lines, bytes.Equal), nil), nil
}

func decodeSkeletons(data []byte, rules mahjong.Rules) ([]*mahjong.Skeleton, error) {
	if count := bytes.Count(data, []byte("\n")); count < 1 || count > skeletonfile.MaxSkeletons {
		return nil, fmt.Errorf("the order has %d skeletons; use 1 to %d", count, skeletonfile.MaxSkeletons)
	}
	var skeletons []*mahjong.Skeleton
	for line := range bytes.Lines(data) {
		var stored storedSkeleton
		if err := json.Unmarshal(line, &stored); err != nil {
			return nil, fmt.Errorf("skeleton %d of the order: %w", len(skeletons)+1, err)
		}
		positions := make([]mahjong.Position, len(stored.Positions))
		for i, p := range stored.Positions {
			positions[i] = mahjong.Position{X: p[0], Y: p[1], Z: p[2]}
		}
		s, err := rules.NewSkeleton(skeletonfile.CleanName(stored.Name), positions)
		if err != nil {
			return nil, fmt.Errorf("skeleton %d of the order: %w", len(skeletons)+1, err)
		}
		skeletons = append(skeletons, s)
	}
	return skeletons, nil
}
