package compat

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReleasedOrdersAreContinuedAndReissued(t *testing.T) {
	t.Parallel()
	releaseDir(t)
	out := t.TempDir()
	order := func(v version, name, flags, summary string) {
		t.Helper()
		command := fmt.Sprintf("producer bingo --registry hall --order %s --out %s %s", name, out, flags)
		if printed := start(t, v, command).Succeed(patience); !strings.Contains(printed, summary) {
			t.Errorf("order %s: want %q in\n%s", name, summary, printed)
		}
	}
	order(released, "a", "--series 2 --first-serial 101", "Serials: 101 to 102")
	order(current, "b", "--series 2 --first-serial next", "Card numbers: 13 to 24. Serials: 103 to 104")
	order(current, "a-again", "--cards-from a --style bold", "Card numbers: 1 to 12. Serials: 101 to 102")
	// The release reads past the records, and past a reissue's entry, which has no keys.
	order(released, "c", "--series 5 --first-serial 201", "Serials: 201 to 205")
	order(current, "d", "--series 1 --first-serial next", "Card numbers: 31 to 36. Serials: 206 to 206")

	original, err := os.ReadFile(filepath.Join(out, "a", "batch-000001.csv"))
	must(t, err)
	if again, err := os.ReadFile(filepath.Join(out, "a-again", "batch-000001.csv")); err != nil || string(again) != string(original) {
		t.Errorf("the reissue has the cards\n%s\n(%v), want\n%s", again, err, original)
	}
	run(t, "puzzle", "registry", "check", out, "hall")
	run(t, "puzzle", "audit", out+"/a", out+"/a-again", out+"/b", out+"/c", out+"/d")
}
