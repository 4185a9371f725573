package orders

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/storage/store"
)

// NumbersIn returns, sorted, the numbers of a folder's files that are named by a
// number and suffix. Other files, such as a desktop leaves, do not count.
func NumbersIn(entries []store.Entry, folder store.Key, suffix string) []int {
	var numbers []int
	for _, entry := range entries {
		if number := numberOf(entry.Key, folder, suffix); number > 0 {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// numberOf returns 0 for any other file.
func numberOf(file, folder store.Key, suffix string) int {
	digits, found := strings.CutSuffix(strings.TrimPrefix(string(file), string(folder)+"/"), suffix)
	if number, err := strconv.Atoi(digits); found && err == nil {
		return max(number, 0)
	}
	return 0
}
