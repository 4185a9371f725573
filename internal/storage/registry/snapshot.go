package registry

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"iter"

	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/store"
)

// A snapshot holds what opening a registry needs of a run of numbered files, so that
// one request does for them all. It is only ever a copy: without it, they are read.
const (
	snapshotFormat = 1
	snapshotFiles  = 128
	// Files that are larger together cost their bytes and not their requests.
	maxSnapshotSource = 128 << 20
)

type snapshotHeader struct {
	Format int `json:"format"`
}

// A snapshot has a part for each of its numbers.
type snapshot struct {
	key     store.Key
	numbers []int
}

// possibleSnapshots yields one for each run that is whole, whether or not it is stored.
// Its name holds a digest of the files' sizes and times, so a snapshot of files that
// have since been replaced is never looked for.
func (l listing) possibleSnapshots() iter.Seq[snapshot] {
	return func(yield func(snapshot) bool) {
		for end := snapshotFiles; end <= len(l.numbers) && l.numbers[end-1] == end; end += snapshotFiles {
			numbers, digest, size := l.numbers[end-snapshotFiles:end], sha256.New(), int64(0)
			for _, number := range numbers {
				file := l.files[l.key(number)]
				fmt.Fprintln(digest, file.Size, file.Modified.UnixMilli())
				size += file.Size
			}
			key := store.Key(fmt.Sprintf("%s/snapshots/%09d.%.8x.snapshot", l.folder, end, digest.Sum(nil)))
			if size <= maxSnapshotSource && !yield(snapshot{key, numbers}) {
				return
			}
		}
	}
}

func (l listing) has(s snapshot) bool {
	_, stored := l.files[s.key]
	return stored
}

// readAbridged is [sequence.readEach] for the listed files after the first few, which
// it takes from snapshots where it can.
func (l listing) readAbridged(ctx context.Context, skip int, use fileUser) error {
	startingAt := map[int]snapshot{}
	for s := range l.possibleSnapshots() {
		if l.has(s) {
			startingAt[s.numbers[0]] = s
		}
	}
	var files []store.Entry
	var firstNumbers []int
	for rest := l.numbers[skip:]; len(rest) > 0; {
		key, count := l.key(rest[0]), 1
		if s, found := startingAt[rest[0]]; found {
			key, count = s.key, len(s.numbers)
		}
		files, firstNumbers = append(files, store.Entry{Key: key, Size: l.files[key].Size}), append(firstNumbers, rest[0])
		rest = rest[count:]
	}
	return readInOrder(ctx, l.store, files, func(i int, data []byte, err error) error {
		if s, found := startingAt[firstNumbers[i]]; found {
			return l.unpack(ctx, s, data, use)
		}
		return use(firstNumbers[i], data, err)
	})
}

// unpack reads the files themselves if their snapshot is gone, damaged or of a later format.
func (l listing) unpack(ctx context.Context, s snapshot, data []byte, use fileUser) error {
	header, parts, err := frame.Decode[snapshotHeader](data)
	if err != nil || header.Format != snapshotFormat || len(parts) != len(s.numbers) {
		return l.readEach(ctx, s.numbers, use)
	}
	for i, number := range s.numbers {
		if err := use(number, parts[i], nil); err != nil {
			return err
		}
	}
	return nil
}

// An abridger returns what a snapshot keeps of a file, given what reading that gave.
type abridger func(number int, data []byte, err error) ([]byte, error)

func (l listing) pack(ctx context.Context, s snapshot, abridge abridger) ([]byte, error) {
	var parts [][]byte
	err := l.readEach(ctx, s.numbers, func(number int, data []byte, err error) error {
		part, err := abridge(number, data, err)
		parts = append(parts, part)
		return err
	})
	if err != nil {
		return nil, err
	}
	return frame.Encode(snapshotHeader{snapshotFormat}, parts)
}

// eachSnapshot calls do for the possible snapshots of a log's entries and records that
// are stored, or for those that are not. It gives each what it should hold.
func (l log) eachSnapshot(ctx context.Context, stored bool, do func(key store.Key, want []byte) error) error {
	for _, files := range []struct {
		sequence
		abridge abridger
	}{{l.entries(), l.abridgeEntry}, {l.records(), l.abridgeRecord}} {
		listed, err := files.list(ctx)
		if err != nil {
			return err
		}
		for s := range listed.possibleSnapshots() {
			if listed.has(s) != stored {
				continue
			}
			want, err := listed.pack(ctx, s, files.abridge)
			if err == nil {
				err = do(s.key, want)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// WriteSnapshots writes those that a named registry lacks, if it has grown enough to
// lack any. They are made from storage, so an index that is out of date cannot spoil one.
func (r *Registry) WriteSnapshots(ctx context.Context) error {
	if err := r.writer.Acquire(ctx, 1); err != nil {
		return err
	}
	// An order has about one record.
	runs := r.last/snapshotFiles + len(r.logged)/snapshotFiles
	due := r.name != "" && runs > r.snapshotRuns
	r.snapshotRuns = runs
	if r.writer.Release(1); !due {
		return nil
	}
	return r.eachSnapshot(ctx, false, func(key store.Key, data []byte) error {
		return store.CreateIfAbsent(ctx, r.store, key, data)
	})
}

// checkSnapshots returns a fault for each snapshot in use that differs from its files.
func (l log) checkSnapshots(ctx context.Context) (faults []error, err error) {
	err = l.eachSnapshot(ctx, true, func(key store.Key, want []byte) error {
		have, err := l.store.Read(ctx, key)
		if err == nil && !bytes.Equal(have, want) {
			faults = append(faults, fmt.Errorf("%s differs from the files of which it is a copy; delete it", l.store.Locate(key)))
		}
		return err
	})
	if isUnreadable(err) {
		err = nil // The comparison names that file.
	}
	return faults, err
}
