package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// contract is what every store must do. Each test gets a way to open its own
// empty store, as often as it likes.
var contract = []struct {
	name string
	test func(t *testing.T, open func() store.Store)
}{
	{"reads back", readsBack},
	{"never overwrites", neverOverwrites},
	{"racing creates have one winner", racingCreatesHaveOneWinner},
	{"reports what is missing", reportsWhatIsMissing},
	{"lists a folder", listsAFolder},
	{"lists past one page", listsPastOnePage},
	{"refuses bad keys", refusesBadKeys},
	{"heeds cancellation", heedsCancellation},
	{"passes the probe", passesTheProbe},
}

func runContract(t *testing.T, cfg store.Config) {
	for _, clause := range contract {
		t.Run(clause.name, func(t *testing.T) {
			own := cfg
			own.Location += "/" + clause.name
			clause.test(t, func() store.Store { return open(t, own) })
		})
	}
}

func TestFolderKeepsTheContract(t *testing.T) {
	runContract(t, store.Config{Location: filepath.Join(t.TempDir(), "not", "yet")})
}

func TestBucketKeepsTheContract(t *testing.T) {
	onEachServer(t, rig.S3Options{}, func(t *testing.T, server *rig.S3) { runContract(t, configOf(t, server)) })
}

func readsBack(t *testing.T, open func() store.Store) {
	for key, data := range map[store.Key][]byte{
		"empty":                 nil,
		"a/b/c/deep.pdf":        {0, 0xff, '\r', '\n'},
		"_registries/r/1.entry": []byte("entry"),
		"año nuevo/a+b%20&=#":   []byte("a name that URLs must escape"),
	} {
		must(t, open().Create(t.Context(), key, data))
		wantFile(t, open(), key, data)
	}
	wantKeys(t, open(), ".", "_registries/r/1.entry a/b/c/deep.pdf año nuevo/a+b%20&=# empty")
}

// Above 16 MiB an S3 client uploads in parts, and drops the condition.
func neverOverwrites(t *testing.T, open func() store.Store) {
	s := open()
	for _, size := range []int{1, 17 << 20} {
		key, first := store.Key(fmt.Sprint(size)), bytes.Repeat([]byte("1"), size)
		must(t, s.Create(t.Context(), key, first))
		wantFailure(t, s.Create(t.Context(), key, bytes.Repeat([]byte("2"), size)), fs.ErrExist, s.Locate(key))
		wantFailure(t, s.Create(t.Context(), key, first), fs.ErrExist)
		wantFile(t, s, key, first)
	}
}

func racingCreatesHaveOneWinner(t *testing.T, open func() store.Store) {
	const rounds, racers = 10, 8
	stores, offers := make([]store.Store, racers), make([][]byte, racers)
	for i := range racers {
		stores[i], offers[i] = open(), bytes.Repeat([]byte{byte(i)}, 32<<10)
	}
	for round := range rounds {
		key, start := store.Key(fmt.Sprintf("log-%d/entry", round)), make(chan struct{})
		errs, seen := make([]error, racers), make([][]byte, racers)
		var race sync.WaitGroup
		for i, s := range stores {
			race.Go(func() {
				<-start
				errs[i] = s.Create(t.Context(), key, offers[i])
				seen[i], _ = s.Read(t.Context(), key) // A failure shows below, as the wrong bytes.
			})
		}
		close(start)
		race.Wait()

		var winners []int
		for i, err := range errs {
			if err == nil {
				winners = append(winners, i)
			} else if !errors.Is(err, fs.ErrExist) {
				t.Fatal(err)
			}
		}
		if len(winners) != 1 {
			t.Fatalf("round %d: the winners are %v, want one", round, winners)
		}
		for i := range racers {
			if !bytes.Equal(seen[i], offers[winners[0]]) {
				t.Fatalf("round %d: racer %d did not read the whole of the winner's file", round, i)
			}
		}
	}
}

func reportsWhatIsMissing(t *testing.T, open func() store.Store) {
	s := open()
	wantKeys(t, s, ".", "")
	must(t, s.Create(t.Context(), "order/file", []byte("x")))
	for _, key := range []store.Key{"other", "order/other", "order", "order/file/below"} {
		_, err := s.Read(t.Context(), key)
		wantFailure(t, err, fs.ErrNotExist, s.Locate(key))
	}
}

func listsAFolder(t *testing.T, open func() store.Store) {
	s, before := open(), time.Now().Add(-time.Minute)
	for _, key := range []store.Key{"a/z", "a/b/c", "a/b.csv", "a-1/x", "ab/x"} {
		must(t, s.Create(t.Context(), key, []byte(key)))
	}
	wantKeys(t, s, ".", "a-1/x a/b.csv a/b/c a/z ab/x")
	wantKeys(t, s, "a", "a/b.csv a/b/c a/z")
	wantKeys(t, s, "a/b", "a/b/c")
	wantKeys(t, s, "a/z", "")
	wantKeys(t, s, "none", "")
	for folder, want := range map[store.Key]string{".": "a a-1 ab", "a": "b", "a/b": "", "a/z": "", "none": ""} {
		if names, err := s.Folders(t.Context(), folder); err != nil || strings.Join(names, " ") != want {
			t.Errorf("%s has the folders %q and the error %v, want %q", folder, names, err, want)
		}
	}

	entries, err := s.List(t.Context(), "a")
	must(t, err)
	for _, entry := range entries {
		if entry.Size != int64(len(entry.Key)) || entry.Modified.Before(before) {
			t.Errorf("got %+v, want %d bytes written just now", entry, len(entry.Key))
		}
	}
}

// S3 lists 1,000 keys at a time.
func listsPastOnePage(t *testing.T, open func() store.Store) {
	s, keys := open(), make([]string, 1001)
	var writers errgroup.Group
	writers.SetLimit(16)
	for i := range keys {
		keys[i] = fmt.Sprintf("log/%04d", i)
		writers.Go(func() error { return s.Create(t.Context(), store.Key(keys[i]), nil) })
	}
	must(t, writers.Wait())
	wantKeys(t, s, "log", strings.Join(keys, " "))
}

func refusesBadKeys(t *testing.T, open func() store.Store) {
	s := open()
	for _, key := range []store.Key{"", "..", "../x", "a/../b", "/x", "a//b", "a/", `a\b`, "a\x00", "\xff", ".tirada-tmp/x"} {
		wantFailure(t, s.Create(t.Context(), key, nil), fs.ErrInvalid)
		_, err := s.Read(t.Context(), key)
		wantFailure(t, err, fs.ErrInvalid)
		_, err = s.List(t.Context(), key)
		wantFailure(t, err, fs.ErrInvalid)
	}
	wantFailure(t, s.Create(t.Context(), ".", nil), fs.ErrInvalid)
	wantKeys(t, s, ".", "")
}

func heedsCancellation(t *testing.T, open func() store.Store) {
	s := open()
	must(t, s.Create(t.Context(), "old", nil))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, readErr := s.Read(ctx, "old")
	_, listErr := s.List(ctx, ".")
	for call, err := range map[string]error{"Create": s.Create(ctx, "new", nil), "Read": readErr, "List": listErr, "Probe": store.Probe(ctx, s)} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, want cancellation", call, err)
		}
	}
	wantKeys(t, s, ".", "old")
}

func passesTheProbe(t *testing.T, open func() store.Store) {
	var probes errgroup.Group
	for range 4 {
		s := open()
		probes.Go(func() error { return store.Probe(t.Context(), s) })
	}
	must(t, probes.Wait())
	must(t, store.Probe(t.Context(), open()))
	wantOnlyProbeFiles(t, open())
}
