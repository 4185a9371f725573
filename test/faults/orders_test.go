package faults

import (
	"path"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// An order is a producer's arguments, without those that say where it runs.
type order struct {
	name string
	args []string
}

// oneOfEachKind returns orders of many small batches, with names and seeds that
// follow from tag. The bingo PDFs are too large for one NATS message.
func oneOfEachKind(t *testing.T, tag string) []order {
	root := rig.Root(t)
	orders := []order{
		{"bingo-" + tag, []string{
			"bingo", "--series", "6100", "--batch", "500", "--colour", "red", "--bleed", "3mm", "--crop-marks",
			"--logo", filepath.Join(root, "test", "faults", "testdata", "logo.png"),
		}},
		{"levels-" + tag, []string{"levels", "--range", "1-24", "--batch", "2"}},
		{"words-" + tag, []string{"wordsearch", filepath.Join(root, "examples", "chess-champions.txt"), "--count", "24", "--batch", "2"}},
	}
	for i, o := range orders {
		orders[i].args = slices.Concat(o.args, []string{"--order", o.name, "--seed", tag, "--window", "3"})
	}
	return orders
}

// onArtwork returns an order of 75 balls on a customer's PDF, which every worker must
// fetch and embed alike.
func onArtwork(t *testing.T, tag string) order {
	name := "artwork-" + tag
	return order{name, []string{
		"bingo", "--balls", "75", "--cards", "1200", "--on", "4", "--batch", "25", "--barcode", "--bleed", "3mm",
		"--artwork", filepath.Join(rig.Root(t), "examples", "sponsor.pdf"), "--card-area", "20mm,90mm,170x180mm",
		"--order", name, "--seed", tag, "--window", "3",
	}}
}

type digests map[string]jobs.Digest

func digestsOf(t *testing.T, s store.Store, folder string) digests {
	t.Helper()
	entries, err := s.List(t.Context(), store.Key(folder))
	must(t, err)
	found := digests{}
	for _, entry := range entries {
		data, err := s.Read(t.Context(), entry.Key)
		must(t, err)
		found[path.Base(string(entry.Key))] = jobs.DigestOf(data)
	}
	return found
}

func openFolder(t *testing.T, dir string) store.Store {
	s, err := store.Open(store.Config{Location: dir})
	must(t, err)
	return s
}

// startEmbedded runs an order with no NATS server, into a folder.
func (o order) startEmbedded(t *testing.T, out string, more ...string) *rig.Process {
	return rig.Start(t, rig.Cmd{Path: rig.Command(t, "producer"), Args: slices.Concat(o.args, []string{"--out", out}, more), Env: []string{fixedDate}})
}

// undisturbed maps the name of an order to the digests of a run with one worker.
var undisturbed sync.Map

// check compares every file of an order with an undisturbed run's.
func (o order) check(t *testing.T, s store.Store) {
	t.Helper()
	want, known := undisturbed.Load(o.name)
	if !known {
		out := t.TempDir()
		o.startEmbedded(t, out, "--workers", "1").Succeed(waitLimit)
		want = digestsOf(t, openFolder(t, out), o.name)
		undisturbed.Store(o.name, want)
	}
	got := digestsOf(t, s, o.name)
	if diff := cmp.Diff(want, got); diff != "" || got[jobs.ManifestFile] == "" {
		t.Errorf("order %s differs from an undisturbed one (-want +got):\n%s", o.name, diff)
	}
}
