package orders

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/storage/store"
)

// Numbers returns, sorted, the numbers of a folder's files that are named by a
// number and suffix. Other files, such as a desktop leaves, do not count.
func Numbers(ctx context.Context, s store.Store, folder store.Key, suffix string) ([]int, error) {
	entries, err := s.List(ctx, folder)
	var numbers []int
	for _, entry := range entries {
		digits, found := strings.CutSuffix(strings.TrimPrefix(string(entry.Key), string(folder)+"/"), suffix)
		if number, err := strconv.Atoi(digits); found && err == nil && number > 0 {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), err
}
