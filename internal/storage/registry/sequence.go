package registry

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
)

// A sequence is the numbered files of one folder, which writers add in order: the
// entries of a log, or the records of its numbers.
type sequence struct {
	store  store.Store
	folder store.Key
	suffix string
}

func (s sequence) key(number int) store.Key {
	return store.Key(fmt.Sprintf("%s/%09d%s", s.folder, number, s.suffix))
}

// A listing is what a sequence's folder held at one time.
type listing struct {
	sequence
	// numbers has those of the sequence's files, sorted.
	numbers []int
	// files has every file below the folder.
	files map[store.Key]store.Entry
}

func (s sequence) list(ctx context.Context) (listing, error) {
	first, err := s.listOnce(ctx)
	if err != nil || firstFree(first.numbers, 0) > len(first.numbers) {
		return first, err
	}
	// A listing may overlook a file that is created meanwhile, and yet show the next.
	// A second one is sure to be complete as far as the first one reached.
	second, err := s.listOnce(ctx)
	reached, _ := slices.BinarySearch(second.numbers, slices.Max(first.numbers)+1)
	second.numbers = second.numbers[:reached]
	return second, err
}

func (s sequence) listOnce(ctx context.Context) (listing, error) {
	files, err := s.store.List(ctx, s.folder)
	found := listing{s, orders.NumbersIn(files, s.folder, s.suffix), make(map[store.Key]store.Entry, len(files))}
	for _, file := range files {
		found.files[file.Key] = file
	}
	return found, err
}

// firstFree returns the lowest number above after that the sorted numbers lack.
func firstFree(numbers []int, after int) int {
	free := after + 1
	for i, _ := slices.BinarySearch(numbers, free); i < len(numbers) && numbers[i] == free; i++ {
		free++
	}
	return free
}

// A fileUser takes a numbered file, or the error that reading it gave. Its own error
// ends the reading.
type fileUser func(number int, data []byte, err error) error

// readEach passes files to use, in the order of numbers.
func (s sequence) readEach(ctx context.Context, numbers []int, use fileUser) error {
	files := make([]store.Entry, len(numbers))
	for i, number := range numbers {
		files[i].Key = s.key(number)
	}
	return readInOrder(ctx, s.store, files, func(i int, data []byte, err error) error { return use(numbers[i], data, err) })
}

// Up to parallelCalls files are read or written together, to hide the latency of S3.
// Files whose sizes are known are read up to parallelBytes at a time.
const (
	parallelCalls = 32
	parallelBytes = 64 << 20
)

// readInOrder passes each file to use with its index, until use returns an error.
func readInOrder(ctx context.Context, s store.Store, files []store.Entry, use func(i int, data []byte, err error) error) error {
	for first := 0; first < len(files); {
		var (
			contents     [parallelCalls][]byte
			errs         [parallelCalls]error
			reading      sync.WaitGroup
			count, bytes int64
		)
		for i, file := range files[first:min(first+parallelCalls, len(files))] {
			if bytes += file.Size; i > 0 && bytes > parallelBytes {
				break
			}
			count++
			reading.Go(func() { contents[i], errs[i] = s.Read(ctx, file.Key) })
		}
		reading.Wait()
		for i := range count {
			if err := use(first, contents[i], errs[i]); err != nil {
				return err
			}
			first++
		}
	}
	return nil
}
