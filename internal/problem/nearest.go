package problem

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the option that a mistyped name most likely stands for, or "". It allows
// two edits, but fewer than it takes to replace a short name altogether.
func Nearest(typed string, known []Option) (nearest Option) {
	typed = strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimLeft(typed, "-")))
	least := 3
	for _, option := range known {
		if edits := levenshtein.ComputeDistance(typed, string(option)); edits < min(least, len(option)) {
			nearest, least = option, edits
		}
	}
	return nearest
}
