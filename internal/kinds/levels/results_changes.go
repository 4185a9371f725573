package levels

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Comparison lists what differs from another sweep, as changes.csv does.
type Comparison struct {
	Since jobs.Name
	// Changes ascend by level.
	Changes []Change
}

// A Change is a level before and after.
type Change struct {
	Level   int       `json:"level"`
	Changed []string  `json:"changed" nullable:"false" enum:"added,removed,verdict,board,difficulty,rules,player"`
	Before  *Measured `json:"before,omitempty" doc:"Absent if the level was added."`
	After   *Measured `json:"after,omitempty" doc:"Absent if the level was removed."`
}

// Measured is a level in one of two sweeps.
type Measured struct {
	Verdict    mahjong.Verdict `json:"verdict"`
	Board      string          `json:"board" doc:"A hash that ignores the order of tiles."`
	Moves      int             `json:"moves"`
	ThreeSlots int             `json:"three_slots"`
	WinRate    float64         `json:"win_rate"`
}

// Compare gives what the sweep would have found had it been compared with another complete one.
func (r *Results) Compare(ctx context.Context, other *orders.Order) (*Comparison, error) {
	other, _, err := verifying(ctx, other)
	if err != nil {
		return nil, err
	}
	p := &plan{parameters: r.parameters}
	err = other.Check(ctx, tableFile, func(table []byte) (err error) {
		p.earlier, err = readTable(table)
		return err
	})
	if err != nil {
		return nil, err
	}
	return comparisonOf(other.Name, p.compare(r.lines)), nil
}

func comparisonOf(since jobs.Name, changes []change) *Comparison {
	comparison := &Comparison{Since: since, Changes: make([]Change, len(changes))}
	for i, c := range changes {
		names, _ := c.differences()
		comparison.Changes[i] = Change{c.level, append([]string{}, names...), c.before.measured(), c.after.measured()}
	}
	return comparison
}

// measured returns nil for a level that is absent.
func (f comparedCells) measured() *Measured {
	if f == (comparedCells{}) {
		return nil
	}
	// A sweep wrote these cells as numbers, and their file has matched its checksum.
	moves, _ := strconv.Atoi(f[2])
	threeSlots, _ := strconv.Atoi(f[3])
	winRate, _ := strconv.ParseFloat(f[4], 64)
	return &Measured{mahjong.Verdict(f[0]), f[1], moves, threeSlots, winRate}
}

// Of returns a level's change, or nil if it has none. A nil comparison has none.
func (c *Comparison) Of(level int) *Change {
	if c == nil {
		return nil
	}
	if i, found := slices.BinarySearchFunc(c.Changes, level, func(c Change, level int) int { return cmp.Compare(c.Level, level) }); found {
		return &c.Changes[i]
	}
	return nil
}
