package orders

import (
	"context"
	"path"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/storage/store"
)

// LastNumber returns the highest number among a folder's files that are named by
// a number and suffix, or 0. Other files, such as a desktop leaves, do not count.
func LastNumber(ctx context.Context, s store.Store, folder store.Key, suffix string) (int, error) {
	entries, err := s.List(ctx, folder)
	last := 0
	for _, entry := range entries {
		digits, found := strings.CutSuffix(path.Base(string(entry.Key)), suffix)
		if number, err := strconv.Atoi(digits); found && err == nil {
			last = max(last, number)
		}
	}
	return last, err
}
