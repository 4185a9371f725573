package collector_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

// stoppedOrder leaves the files of an order of six, as a crash before its
// manifest would, and returns their folder.
func stoppedOrder(t *testing.T) (node, string) {
	n := startNode(t, newStore(t), kindtest.Kind{})
	n.startWorker(kindtest.Kind{})
	n.submit(numbers("a", 6))
	folder := n.wantEnd("a", orders.Complete).Location
	must(t, os.Remove(filepath.Join(folder, jobs.ManifestFile)))
	return n, folder
}

func wantFailure(t *testing.T, status wire.Status, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(status.LastError, part) {
			t.Errorf("the order failed with %q, want %q in it", status.LastError, part)
		}
	}
	if _, err := os.Stat(filepath.Join(status.Location, jobs.ManifestFile)); err == nil {
		t.Error("the order has a manifest")
	}
}

func TestResumingAdoptsNoFileOnTrust(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ file, planted, want string }{
		{"batch-000002.pdf", "%PDF-1.3\n[0 1]\n%%EOF\n", "it shows other numbers"},
		{"batch-000002.pdf", "%PDF-1.3\n[2 3]\n", "truncated"},
		{"batch-000002.csv", "[0 1]", "differs from the batch"},
		{"total.txt", "", "it has another total"},
	} {
		n, folder := stoppedOrder(t)
		path := filepath.Join(folder, test.file)
		must(t, os.WriteFile(path, []byte(test.planted), 0o600))
		n.ask(wire.Retry, "a")
		wantFailure(t, n.wantEnd("a", orders.Failed), path, test.want, "delete it")

		must(t, os.Remove(path))
		n.ask(wire.Retry, "a")
		n.wantEnd("a", orders.Complete)
	}
}

func TestARightFileOfAnotherReleaseIsKept(t *testing.T) {
	t.Parallel()
	n, folder := stoppedOrder(t)
	const older = "3 batches, as an older release put it"
	must(t, os.WriteFile(filepath.Join(folder, "total.txt"), []byte(older), 0o600))
	n.ask(wire.Retry, "a")
	n.wantEnd("a", orders.Complete)
	manifest, err := os.ReadFile(filepath.Join(folder, jobs.ManifestFile))
	if must(t, err); !strings.Contains(string(manifest), string(jobs.DigestOf([]byte(older)))) {
		t.Errorf("the manifest does not have the stored file's checksum:\n%s", manifest)
	}
}

func TestAWorkersWrongPDFIsNotStored(t *testing.T) {
	t.Parallel()
	n := startNode(t, newStore(t), kindtest.Kind{})
	n.startWorker(kindtest.Kind{Misprint: true})
	folder := n.submit(numbers("a", 2)).Location
	n.awaitBlocker("a", "batch-000001.pdf: it shows other numbers")
	if _, err := os.Stat(filepath.Join(folder, "batch-000001.pdf")); err == nil {
		t.Error("the PDF was stored")
	}
}

func TestNoManifestIsWrittenForAFileThatIsNoLongerAsItWasStored(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(path string) error{
		"vanished":    os.Remove,
		"has changed": func(path string) error { return os.Truncate(path, 3) },
	} {
		s := newStore(t)
		path := s.Locate("a/batch-000001.pdf")
		n := startNode(t, s, kindtest.Kind{})
		n.startWorker(kindtest.Kind{BeforeFinish: func(context.Context) error { return spoil(path) }})
		n.submit(numbers("a", 4))
		wantFailure(t, n.wantEnd("a", orders.Failed), path, want)
	}
}
