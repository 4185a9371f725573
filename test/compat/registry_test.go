package compat

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheReleaseSharesARegistryThatWasRebuilt(t *testing.T) {
	t.Parallel()
	releaseDir(t)
	out := t.TempDir()
	order := func(name string) string {
		return fmt.Sprintf("producer bingo --series 4 --batch 2 --seed same --registry hall --order %s --out %s", name, out)
	}
	start(t, released, order("a")).Succeed(patience)
	removeAll(t, out, "_registries/hall/000000002.entry")
	if refused := start(t, current, order("b")); refused.Wait(patience) != 1 || !strings.Contains(refused.Stderr(), "batch 2 of order a") {
		t.Fatalf("a lost entry of the release gave:\n%s", refused.Stderr())
	}
	run(t, "puzzle", "registry", "rebuild", out, "hall")
	start(t, current, order("b")).Succeed(patience)

	// The release also reads past an entry that was given up.
	start(t, current, order("gone")).Succeed(patience)
	removeAll(t, out, "gone")
	removeAll(t, out, "_registries/hall/000000005.entry")
	run(t, "puzzle", "registry", "rebuild", out, "hall", "--accept-loss")
	start(t, released, order("c")).Succeed(patience)
	run(t, "puzzle", "registry", "check", out, "hall")
	run(t, "puzzle", "audit", out+"/a", out+"/b", out+"/c")
}

func TestStoredReceiptsShowALoss(t *testing.T) {
	t.Parallel()
	out := engine2.copy(t)
	// Without the order's folder and states, only its receipt tells of the last entry.
	removeAll(t, out, "_registries/faces/000000002.entry", "balls75", "_states/balls75", "_ended")
	refused := start(t, current, fmt.Sprintf("producer bingo --balls 75 --cards 1 --data-only --registry faces --out %s", out))
	if refused.Wait(patience) != 1 || !strings.Contains(refused.Stderr(), "order balls75") {
		t.Errorf("a registry that lost its last entry gave:\n%s", refused.Stderr())
	}
}
