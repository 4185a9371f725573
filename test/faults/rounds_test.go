package faults

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/engine"
)

var rounds = flag.Int("rounds", 2, "how many rounds of faults to run; each two deal every fault once")

// A fault breaks something and mends it, without waiting for the roles to recover.
type fault struct {
	name   string
	inject func(*round)
}

var processFaults = []fault{
	{"a worker is killed", func(r *round) { r.crash(r.pick(r.workers)) }},
	{"every worker is killed", func(r *round) { r.crash(r.workers...) }},
	{"a worker is paused past its AckWait", func(r *round) { r.freeze(r.pick(r.workers)) }},
	{"the active collector is killed", func(r *round) { r.crash(r.activeCollector()) }},
	// It wakes believing that it is still active, beside the one that took over.
	{"the active collector is paused past its lease", func(r *round) { r.freeze(r.activeCollector()) }},
	{"the producers are killed", func(r *round) {
		r.crash(r.producers...)
		r.hurryAcceptance()
	}},
	{"S3 is killed, and comes back slow", func(r *round) {
		r.crash(r.s3.Process)
		r.s3Proxy.SetDelay(3 * usualDelay)
		r.pause(2 * time.Second)
		r.s3Proxy.SetDelay(usualDelay)
	}},
}

// usualDelay stretches the orders over several faults without costing CPU.
const usualDelay = 300 * time.Millisecond

func TestRounds(t *testing.T) {
	t.Parallel()
	eachRound(t, func(t *testing.T, number int) {
		nats := rig.StartNATS(t, "")
		r := &round{installation: newInstallation(t, nats.URL), number: number, replicas: 1}
		r.links = map[*rig.Process]*rig.Proxy{}
		r.run(slices.Concat(processFaults, s3LinkFaults, natsLinkFaults, []fault{
			{"NATS is killed", func(r *round) { r.crash(nats.Process) }},
			{"NATS is killed and its data wiped", func(*round) { nats.RestartWiped() }},
		}))
	})
}

func TestClusterRounds(t *testing.T) {
	t.Parallel()
	eachRound(t, func(t *testing.T, number int) {
		cluster := rig.StartNATSCluster(t, "")
		// A client of a cluster learns the servers' own addresses, and would leave its proxy.
		faults := slices.Concat(processFaults, s3LinkFaults)
		for _, group := range []string{metaGroup, "TIRADA_JOBS", "KV_TIRADA_LEASE"} {
			faults = append(faults, fault{"the leader of " + group + " is lost", func(r *round) {
				leader := leaderOf(t, cluster, group)
				leader.Kill()
				// The others must elect a leader and do work before it is back.
				leaderOf(t, cluster, group)
				r.awaitProgress()
				leader.Restart()
			}})
		}
		r := &round{installation: newInstallationOn(t, cluster.URL, rig.MinIO), number: number, replicas: 3}
		r.run(faults)
	})
}

func eachRound(t *testing.T, body func(t *testing.T, number int)) {
	for number := 1; number <= *rounds; number++ {
		t.Run(strconv.Itoa(number), func(t *testing.T) {
			t.Parallel()
			body(t, number)
		})
	}
}

// A round keeps an installation busy with waves of orders while faults are injected.
type round struct {
	*installation
	// number counts from 1, and seeds random.
	number   int
	random   *rand.Rand
	replicas int
	// producers are those of the latest wave.
	producers    []*rig.Process
	waves        int
	orders       []order
	racingOrders []string
}

// roundsForAnUpgrade is how many rounds share one, which takes as long as a round's faults.
const roundsForAnUpgrade = 4

// ownHalf shuffles the faults alike for two rounds, and gives each its half.
func (r *round) ownHalf(faults []fault) []fault {
	engine.Seed("faults").Rand("pair", (r.number+1)/2).Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	if r.number%2 == 1 {
		return faults[:len(faults)/2]
	}
	return faults[len(faults)/2:]
}

func (r *round) run(faults []fault) {
	faults, r.random = r.ownHalf(faults), engine.Seed("faults").Rand("round", r.number)
	t, random := r.t, r.random
	upgrade := &upgrade{round: r}
	if r.number%roundsForAnUpgrade == 1 {
		upgrade.run()
	} else {
		r.addWorkers(3)
		r.addCollector(r.replicas)
		r.addCollector(r.replicas)
	}
	r.s3Proxy.SetDelay(usualDelay)
	for _, fault := range faults {
		// One fault in three finds the roles still recovering from the last.
		if random.IntN(3) > 0 {
			r.awaitProgress()
		}
		r.pause(time.Second)
		if !slices.ContainsFunc(r.producers, (*rig.Process).Running) {
			r.endWave()
			r.startWave()
			r.pause(500 * time.Millisecond)
		}
		t.Log(time.Now().Format(time.TimeOnly), fault.name)
		fault.inject(r)
	}
	r.s3Proxy.SetDelay(0)
	r.endWave()

	if len(upgrade.placed) > 0 {
		upgrade.check()
	}
	for _, o := range r.orders {
		o.check(t, r.bucket())
	}
	// This producer reaches only NATS, and the audit counts the reissued cards once.
	r.start("producer", "bingo", "--cards-from", path.Base(r.racingOrders[0]), "--order", "reissue", "--nats", r.natsURL, "--timeout", waitLimit.String()).Succeed(waitLimit)
	audit := r.start("puzzle", append([]string{"audit", "--s3-endpoint", r.s3.Endpoint, r.s3.Location() + "/orders/reissue"}, r.racingOrders...)...).Succeed(waitLimit)
	if want := fmt.Sprintf("in %d series", racerSeries*len(r.racingOrders)); !strings.Contains(strings.ReplaceAll(audit, ",", ""), want) {
		t.Errorf("the audit of the racing orders does not say %q:\n%s", want, audit)
	}
	r.checkNumbersContinue()
	for _, role := range slices.Concat(r.workers, r.collectors) {
		role.Terminate()
		role.Succeed(waitLimit)
	}
	t.Logf("%d faults, %d orders", len(faults), len(r.orders)+len(r.racingOrders)+len(upgrade.placed))
}

const racerSeries = 240

// startWave places an order of each kind, one on artwork, and two that draw the very
// same cards in one registry and ask for its next numbers. One of those has an
// embedded collector, which no lease holds back.
func (r *round) startWave() {
	r.waves++
	tag, viaNATS := strconv.Itoa(r.waves), []string{"--nats", r.natsURL, "--timeout", waitLimit.String()}
	r.producers = nil
	for _, o := range append(oneOfEachKind(r.t, tag), onArtwork(r.t, tag)) {
		r.orders = append(r.orders, o)
		r.producers = append(r.producers, r.start("producer", slices.Concat(o.args, viaNATS)...))
	}
	for i, where := range [][]string{viaNATS, append(r.storageFlags(), "--timeout", waitLimit.String())} {
		name := fmt.Sprintf("racer-%s-%d", tag, i)
		r.racingOrders = append(r.racingOrders, r.s3.Location()+"/orders/"+name)
		r.producers = append(r.producers, r.start("producer", append([]string{
			"bingo", "--series", strconv.Itoa(racerSeries), "--batch", "20", "--registry", "hall", "--seed", tag, "--order", name,
			"--first-serial", "next",
		}, where...)...))
	}
	r.hurryAcceptance()
}

// hurryAcceptance is awaitAcceptance on a quicker link. An embedded collector makes dozens
// of requests before it accepts an order, and no fault is injected meanwhile.
func (r *round) hurryAcceptance() {
	r.s3Proxy.SetDelay(usualDelay / 10)
	defer r.s3Proxy.SetDelay(usualDelay)
	r.awaitAcceptance()
}

// awaitAcceptance lets producers get past the point where they rightly fail fast.
func (r *round) awaitAcceptance() {
	testutil.Eventually(r.t, "the orders to be accepted", func() bool {
		return !slices.ContainsFunc(r.producers, func(p *rig.Process) bool {
			return p.Running() && !strings.Contains(p.Stderr(), "following the order")
		})
	})
}

// awaitProgress waits until a collector stores a batch, or none is left to store.
func (r *round) awaitProgress() {
	stored := func() (count int) {
		for _, collector := range r.collectors {
			count += strings.Count(collector.Stderr(), "batch stored")
		}
		return count
	}
	before := stored()
	testutil.Eventually(r.t, "a batch to be stored", func() bool {
		return stored() > before || !slices.ContainsFunc(r.producers, (*rig.Process).Running)
	})
}

func (r *round) endWave() {
	for _, producer := range r.producers {
		producer.Succeed(waitLimit)
	}
}

func (r *round) pause(most time.Duration) { time.Sleep(time.Duration(r.random.Int64N(int64(most)))) }

func (r *round) pick(from []*rig.Process) *rig.Process { return from[r.random.IntN(len(from))] }

func (r *round) crash(processes ...*rig.Process) {
	for _, process := range processes {
		process.Kill()
	}
	r.pause(time.Second)
	for _, process := range processes {
		process.Restart()
	}
}

func (r *round) freeze(process *rig.Process) {
	process.Pause()
	r.outlastFailover()
	process.Resume()
}

func (r *round) outlastFailover() {
	time.Sleep(failoverTime + time.Second)
	r.pause(time.Second)
}

func (r *round) activeCollector() *rig.Process {
	active := -1
	testutil.Eventually(r.t, "a collector to be active", func() bool {
		active = slices.IndexFunc(r.probes, func(probe string) bool {
			_, metrics := get(r.t, "http://"+probe+"/metrics")
			return strings.Contains(metrics, "\ntirada_collector_active 1\n")
		})
		return active >= 0
	})
	return r.collectors[active]
}
