// Package paging cuts a list into pages.
package paging

// Count returns how many pages of a size some items fill, which is at least one.
func Count(items, size int) int { return max(1, (items+size-1)/size) }

// Cut returns a page, counted from 1. One past the last is empty.
func Cut[T any](all []T, page, size int) []T {
	first := min(min(max(page, 1)-1, Count(len(all), size))*size, len(all))
	return all[first:min(first+size, len(all))]
}
