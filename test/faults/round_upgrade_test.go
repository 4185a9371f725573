package faults

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// upgradeRegistry gets entries from both releases.
const upgradeRegistry = "north"

// upgradeDelay makes storage slow enough for batches to be committed in groups.
const upgradeDelay = 100 * time.Millisecond

var storedInRegistry = regexp.MustCompile(`old-bingo.*batch stored`)

// An upgrade opens a round. It starts with the last release's collectors and workers,
// and leaves two collectors and three workers of this checkout.
type upgrade struct {
	*round
	placed []order
}

func (u *upgrade) run() {
	u.s3Proxy.SetDelay(upgradeDelay)
	u.program = rig.Released
	u.addWorkers(3)
	u.addCollector(u.replicas)
	u.addCollector(u.replicas)
	u.program = rig.Command

	u.replaceInMidOrder()
	u.endWave()
	u.rollBack()
}

// replaceInMidOrder replaces each released process, in a seeded order.
func (u *upgrade) replaceInMidOrder() {
	u.place(order{"old-levels", []string{"levels", "--range", "1-8", "--batch", "2", "--window", "1", "--seed", "old"}})
	words := filepath.Join(rig.Root(u.t), "examples", "chess-champions.txt")
	u.place(order{"old-words", []string{"wordsearch", words, "--count", "8", "--batch", "2", "--window", "1", "--seed", "old", "--classic-look"}})
	// This one outlasts the upgrade even on a busy machine.
	u.place(order{"old-cards", []string{"bingo", "--series", "16", "--batch", "1", "--window", "1", "--seed", "old"}})
	// These draw the same cards, so each release must respect what the other has admitted.
	u.placeInRegistry("same")
	u.placeInRegistry("same")
	u.awaitAcceptance()
	testutil.Eventually(u.t, "the release to store a batch in the registry", func() bool {
		return slices.ContainsFunc(u.collectors, func(p *rig.Process) bool { return storedInRegistry.MatchString(p.Stderr()) })
	})

	// Storage is too slow for the orders to end before the last replacement.
	u.s3Proxy.SetDelay(time.Second)
	defer u.s3Proxy.SetDelay(upgradeDelay)
	released := slices.Concat(u.workers, u.collectors)
	u.random.Shuffle(len(released), func(i, j int) { released[i], released[j] = released[j], released[i] })
	for _, daemon := range released {
		if slices.Contains(u.workers, daemon) {
			u.addWorkers(1)
		} else {
			u.addCollector(u.replicas)
		}
		u.retire(daemon)
		u.pause(time.Second)
	}
	if !slices.ContainsFunc(u.producers, (*rig.Process).Running) {
		u.t.Error("the orders ended before the upgrade did")
	}
}

// rollBack gives a released collector a running order whose registry it cannot read.
func (u *upgrade) rollBack() {
	// Batches are grouped only if they happen to wait together.
	testutil.Eventually(u.t, "an entry that holds a group", func() bool {
		if slices.ContainsFunc(u.entries(), u.isGroup) {
			return true
		}
		u.placeInRegistry(strconv.Itoa(len(u.placed))).Succeed(waitLimit)
		return false
	})
	u.retire(u.workers...)
	u.placeInRegistry("late")
	u.awaitAcceptance()
	u.retire(u.collectors...)
	before := u.entries()

	u.addWorkers(3)
	u.program = rig.Released
	u.addCollector(u.replicas)
	u.program = rig.Command
	released := u.collectors[0]
	testutil.Eventually(u.t, "the released collector to stop at the new entry", func() bool {
		return strings.Contains(released.Stderr(), "has format 2: upgrade Tirada to read it")
	})
	u.pause(time.Second)
	u.retire(released)
	if after := u.entries(); !slices.Equal(before, after) {
		u.t.Errorf("the released collector changed the log from %v to %v", before, after)
	}
	u.addCollector(u.replicas)
	u.addCollector(u.replicas)
	u.endWave()
}

func (u *upgrade) place(o order) *rig.Process {
	o.args = append(o.args, "--order", o.name)
	producer := u.start("producer", slices.Concat(o.args, []string{"--nats", u.natsURL, "--timeout", waitLimit.String()})...)
	u.placed, u.producers = append(u.placed, o), append(u.producers, producer)
	return producer
}

const upgradeSeries = 40

func (u *upgrade) placeInRegistry(seed string) *rig.Process {
	return u.place(order{"old-bingo-" + strconv.Itoa(len(u.placed)), []string{
		"bingo", "--series", strconv.Itoa(upgradeSeries), "--batch", "5", "--registry", upgradeRegistry, "--seed", seed,
		"--first-serial", strconv.Itoa(1 + len(u.placed)*upgradeSeries),
	}})
}

// retire stops daemons for good, each by SIGTERM or SIGKILL.
func (u *upgrade) retire(daemons ...*rig.Process) {
	for _, daemon := range slices.Clone(daemons) {
		if u.random.IntN(2) == 0 {
			daemon.Terminate()
			daemon.Wait(waitLimit)
		} else {
			daemon.Kill()
		}
		u.forget(daemon)
	}
}

// entries returns the keys of the registry's log.
func (u *upgrade) entries() (keys []store.Key) {
	files, err := u.bucket().List(u.t.Context(), "_registries/"+upgradeRegistry)
	must(u.t, err)
	for _, file := range files {
		if path.Ext(string(file.Key)) == ".entry" {
			keys = append(keys, file.Key)
		}
	}
	return keys
}

func (u *upgrade) isGroup(entry store.Key) bool {
	data, err := u.bucket().Read(u.t.Context(), entry)
	must(u.t, err)
	return bytes.Contains(data, []byte(`{"format":2,`))
}

func isDataFile(name string) bool {
	return strings.HasPrefix(name, "batch-") && path.Ext(name) != ".pdf"
}

// check audits the orders together, and compares the data files of those that race with
// no other with an undisturbed run's. Other files, PDFs among them, may differ in bytes
// between releases, and the audit reads those back.
func (u *upgrade) check() {
	out := u.s3.Location() + "/orders"
	var folders []string
	for _, o := range u.placed {
		if slices.Contains(o.args, "--registry") {
			folders = append(folders, out+"/"+o.name)
			continue
		}
		alone := u.t.TempDir()
		o.startEmbedded(u.t, alone).Succeed(waitLimit)
		want, got := digestsOf(u.t, openFolder(u.t, alone), o.name), digestsOf(u.t, u.bucket(), o.name)
		for _, files := range []digests{want, got} {
			maps.DeleteFunc(files, func(name string, _ jobs.Digest) bool { return !isDataFile(name) })
		}
		if diff := cmp.Diff(want, got); diff != "" {
			u.t.Errorf("order %s differs from an undisturbed one (-want +got):\n%s", o.name, diff)
		}
		u.start("puzzle", "audit", "--s3-endpoint", u.s3.Endpoint, out+"/"+o.name).Succeed(waitLimit)
	}
	audit := u.start("puzzle", append([]string{"audit", "--s3-endpoint", u.s3.Endpoint}, folders...)...).Succeed(waitLimit)
	if want := fmt.Sprintf("in %d series", upgradeSeries*len(folders)); !strings.Contains(audit, want) {
		u.t.Errorf("the audit of the upgraded orders does not say %q:\n%s", want, audit)
	}
	u.start("puzzle", "registry", "check", "--s3-endpoint", u.s3.Endpoint, out, upgradeRegistry).Succeed(waitLimit)
}
