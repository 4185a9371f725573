package faults

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/engine"
)

// A pod is a role with the settings that deploy/k8s gives it.
type pod struct {
	*rig.Process
	role string
	// limit is in bytes.
	limit int
}

// manifestValue returns what the group of a pattern matches in a role's manifest.
func manifestValue(t *testing.T, role, pattern string) string {
	t.Helper()
	manifest, err := os.ReadFile(filepath.Join(rig.Root(t), "deploy/k8s/base", role+".yaml"))
	must(t, err)
	found := regexp.MustCompile(pattern).FindSubmatch(manifest)
	if found == nil {
		t.Fatalf("%s.yaml has no %s", role, pattern)
	}
	return string(found[1])
}

func startPod(t *testing.T, role string, args ...string) pod {
	gibibytes, err := strconv.Atoi(manifestValue(t, role, `limits: .*memory: (\d+)Gi`))
	must(t, err)
	env := []string{"GOMAXPROCS=2", "GOMEMLIMIT=" + manifestValue(t, role, `GOMEMLIMIT, value: (\w+)`)}
	return pod{rig.Start(t, rig.Cmd{Path: rig.Command(t, role), Args: args, Env: env}), role, gibibytes << 30}
}

func workerSlots(t *testing.T) int {
	slots, err := strconv.Atoi(manifestValue(t, "worker", `--concurrency, "(\d+)"`))
	must(t, err)
	return slots
}

func startWorkerPod(t *testing.T, natsURL string) pod {
	return startPod(t, "worker", "--nats", natsURL, "--concurrency", strconv.Itoa(workerSlots(t)))
}

// checkPeak fails the test if the pod has ever used more than a share of its limit.
func (p pod) checkPeak(t *testing.T, share float64) {
	t.Helper()
	peak, most := p.PeakMemory(), int(share*float64(p.limit))
	if t.Logf("the %s peaked at %d MiB of %d", p.role, peak>>20, p.limit>>20); peak > most {
		t.Errorf("it may use %d MiB", most>>20)
	}
}

// A deployment is NATS and a collector that stores in a folder.
type deployment struct {
	t         *testing.T
	natsURL   string
	collector pod
}

func newDeployment(t *testing.T) deployment {
	url := rig.StartNATS(t, "").URL
	return deployment{t, url, startPod(t, "collector", "--nats", url, "--out", t.TempDir())}
}

func (d deployment) startProducer(args ...string) *rig.Process {
	return rig.Start(d.t, rig.Cmd{Path: rig.Command(d.t, "producer"), Args: slices.Concat(args, []string{"--nats", d.natsURL})})
}

func (d deployment) place(name string, args ...string) {
	d.startProducer(slices.Concat(args, []string{"--order", name, "--detach", "--timeout", "10m"})...).Succeed(time.Hour)
}

func (d deployment) status(name string) (status wire.Status) {
	must(d.t, json.Unmarshal([]byte(d.startProducer("status", name, "--json").Succeed(waitLimit)), &status))
	return status
}

// awaitComplete also accepts a sweep that found bad levels.
func (d deployment) awaitComplete(name string) {
	d.startProducer("retry", name, "--wait").Wait(time.Hour)
	if status := d.status(name); status.State != "complete" {
		d.t.Fatalf("the order is %s: %s", status.State, status.LastError)
	}
}

func TestACollectorRestartsOnWaitingLogosWithoutDecodingThem(t *testing.T) {
	t.Parallel()
	// The short form allows less than decoding one of its logos takes.
	orders, side, limit := 2, 2500, 120<<20
	if testutil.Long() {
		orders, side, limit = 30, 5000, 1<<30
	}
	d := newDeployment(t)
	for i := range orders {
		logo := costliestJPEG(side, strconv.Itoa(i))
		if testutil.Long() {
			logo = append(logo, make([]byte, 20<<20-len(logo))...)
		}
		d.place(fmt.Sprint("logo", i), "bingo", "--series", "10", "--logo", writeInput(t, "logo.jpg", logo))
	}
	accepting := d.collector.PeakMemory()
	d.collector.Restart()
	for i := range orders {
		testutil.Eventually(t, "the order to be taken up", func() bool { return d.status(fmt.Sprint("logo", i)).LastError != "" })
	}
	restarted := d.collector.PeakMemory()
	t.Logf("with %d orders, the collector peaked at %d MiB as it accepted them, and at %d MiB after a restart", orders, accepting>>20, restarted>>20)
	if max(accepting, restarted) > limit {
		t.Errorf("the limit is %d MiB", limit>>20)
	}
}

// largestOrders have the largest jobs that the kinds' limits allow, when divided by 1.
var largestOrders = map[string]func(t *testing.T, divisor int) []string{
	"90 balls": largestBatch(""),
	"75 balls": largestBatch("--balls 75"),
	"80 balls": largestBatch("--balls 80"),
	"30 balls": largestBatch("--balls 30"),
	"bold":     largestBatch("--style bold"),
	"logo": func(t *testing.T, divisor int) []string {
		logo := costliestJPEG(5000/divisor, "")
		return largestBatch("--logo "+writeInput(t, "logo.jpg", append(logo, make([]byte, 20<<20/divisor-len(logo))...)))(t, divisor)
	},
	"JPEG artwork": func(t *testing.T, divisor int) []string {
		front, back := writeInput(t, "front.jpg", paddedJPEG(t, 64<<20/divisor)), writeInput(t, "back.jpg", paddedJPEG(t, 31<<20/divisor))
		return largestBatch("--card-area 9,9,190x270 --artwork "+front+" --back "+back)(t, divisor)
	},
	"PDF artwork": func(t *testing.T, divisor int) []string {
		front, back := writeInput(t, "front.pdf", paddedPDF(t, 63<<20/divisor)), writeInput(t, "back.pdf", paddedPDF(t, 32<<20/divisor))
		return largestBatch("--card-area 9,9,190x270 --artwork "+front+" --back "+back)(t, divisor)
	},
	"PNG artwork": func(t *testing.T, divisor int) []string {
		side := func(name engine.Seed) string {
			return writeInput(t, "side.png", noisyPNG(t, 5940/divisor, 34<<20/divisor/divisor, name))
		}
		return largestBatch("--card-area 9,9,190x270 --artwork "+side("front")+" --back "+side("back"))(t, divisor)
	},
	// An odd tile makes each board invalid, and so quick to judge.
	"pack": func(t *testing.T, divisor int) []string {
		return []string{"levels", "--batch", "5000", "--pack", writeInput(t, "pack.jsonl", densePack(50_000/divisor/divisor, 263))}
	},
	"book": func(t *testing.T, divisor int) []string {
		return []string{"wordsearch", writeInput(t, "words.txt", wordList(16)), "--size", "20", "--batch", "10000", "--answers-per-page", "1", "--count", strconv.Itoa(10_000 / divisor)}
	},
	"word-search data": func(t *testing.T, divisor int) []string {
		return []string{"wordsearch", writeInput(t, "words.txt", wordList(20)), "--size", "50", "--batch", "10000", "--data-only", "--count", strconv.Itoa(10_000 / divisor)}
	},
}

// largestBatch orders two bingo files of the most pieces and cards, with barcodes.
func largestBatch(flags string) func(*testing.T, int) []string {
	const pieces = 20_000
	return func(_ *testing.T, divisor int) []string {
		return strings.Fields(fmt.Sprintf("bingo --barcode --batch %d --cards %d %s", pieces/divisor, 2*6*(pieces/divisor), flags))
	}
}

// TestTheLargestJobsLeaveAThirdOfAWorkersMemory has an order waiting for each of a
// worker's slots. The short form runs three of the cases, much reduced.
func TestTheLargestJobsLeaveAThirdOfAWorkersMemory(t *testing.T) {
	t.Parallel()
	for name, order := range largestOrders {
		divisor := 1
		if !testutil.Long() {
			if divisor = 50; !slices.Contains([]string{"logo", "pack", "book"}, name) {
				continue
			}
		}
		t.Run(name, func(t *testing.T) {
			d, args := newDeployment(t), order(t, divisor)
			for i := range workerSlots(t) {
				d.place(fmt.Sprint("large", i), args...)
			}
			worker := startWorkerPod(t, d.natsURL)
			for i := range workerSlots(t) {
				d.awaitComplete(fmt.Sprint("large", i))
			}
			worker.checkPeak(t, 2.0/3)
			d.collector.checkPeak(t, 1)
		})
	}
}
