package compat

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// wantToResume runs an order's saved file under the order's own name. The producer
// refuses that unless every parameter and input is the same.
func wantToResume(t *testing.T, c *consoletest.Console, name, kind string) {
	t.Helper()
	saved := c.Call("GET /orders/"+name+"/order-file", "")
	if saved.Status != http.StatusOK {
		t.Fatalf("order %s cannot be saved: %s", name, saved.Body)
	}
	run(t, "producer", kind, "--file", consoletest.Unpack(t, name, saved.Body), "--order", name, "--seed", seed, "--out", c.Out)
}

func TestStoredOrdersCanBeRepeated(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{Out: format1.copy(t)})
	for _, s := range format1.samples {
		wantToResume(t, c, s.name, strings.Fields(s.args)[0])
	}
}

func TestOrdersOfTheReleaseCanBeRepeated(t *testing.T) {
	t.Parallel()
	producer, out, dir := released(t, "producer"), t.TempDir(), t.TempDir()
	for name, content := range map[string]string{
		"pack.jsonl": "\ufeff" + `{"level":1,"tiles":[[0,0,0,1],[4,0,0,1]],"note":"a"}` + "\r\n",
		"row.json":   `{"name":"Row","map":[[0,[[0,[[0,8]]]]]]}`,
		"themes.csv": "Well-known,Birds: small\nice cream,robin\n1. first,wren (tiny)\nhot dog,tit\n",
		"blocked":    "zzz\n",
		"russian":    "кошка\nсобака\n",
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	same := map[string]string{
		"pack": "levels --pack pack.jsonl", "layouts": "levels --layouts row.json --range 1-2",
		"themes": "wordsearch themes.csv --blocklist blocked --size 12x9 --directions easy", "proof": "bingo --series 2 --colour red --proof",
	}
	// Today's release does these better, so they are not the very same order.
	improved := map[string]string{"book-proof": "bingo --series 2 --games 2 --proof", "russian": "wordsearch russian --data-only", "gaps": "levels --pack pack.jsonl --range 1-3"}
	for _, set := range []map[string]string{same, improved} {
		for name, args := range set {
			rig.Start(t, rig.Cmd{Path: producer, Args: append(strings.Fields(args), "--order", name, "--seed", seed, "--out", out), Dir: dir}).Succeed(patience)
		}
	}
	c := consoletest.Start(t, consoletest.Options{Out: out})
	for _, name := range []string{"pack", "layouts", "themes"} {
		wantToResume(t, c, name, strings.Fields(same[name])[0])
	}
	proofs, err := filepath.Glob(filepath.Join(out, "*proof-*"))
	if must(t, err); len(proofs) != 2 {
		t.Fatalf("the proofs are %q", proofs)
	}
	for _, folder := range slices.Concat(proofs, []string{"russian", "gaps"}) {
		if saved := c.Call("GET /orders/"+filepath.Base(folder)+"/order-file", ""); saved.Status != http.StatusOK {
			t.Errorf("order %s cannot be saved: %s", folder, saved.Body)
		}
	}
}
