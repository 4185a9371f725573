package faults

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// longOrder has enough batches to be caught in the middle on any machine.
func longOrder(t *testing.T) order {
	o := oneOfEachKind(t, "long")[0]
	o.args = append(o.args, "--series", "12000", "--batch", "200", "--title", "Tom's (big) night")
	return o
}

func checkIncomplete(t *testing.T, out string, o order) {
	t.Helper()
	for name := range digestsOf(t, openFolder(t, out), o.name) {
		data, err := os.ReadFile(filepath.Join(out, o.name, name))
		must(t, err)
		must(t, orders.CheckWhole(name, data))
		if name == jobs.ManifestFile {
			t.Fatal("the order was complete before it could be stopped")
		}
	}
}

func TestOneSeedGivesTheSameFilesWithAnyWorkers(t *testing.T) {
	t.Parallel()
	s, out := newInstallation(t, rig.StartNATS(t, "").URL), t.TempDir()
	orders := oneOfEachKind(t, "1")
	for _, o := range orders {
		o.startEmbedded(t, out, "--workers", "8", "--window", "64").Succeed(waitLimit)
		o.check(t, openFolder(t, out))
	}
	s.addCollector(1)
	s.addWorkers(8)
	for _, o := range orders {
		s.start("producer", append(o.args, "--nats", s.natsURL, "--window", "64", "--timeout", waitLimit.String())...).Succeed(waitLimit)
		o.check(t, s.bucket())
	}
}

func TestAKilledOrderResumes(t *testing.T) {
	t.Parallel()
	o, out := longOrder(t), t.TempDir()
	for range 4 {
		producer := o.startEmbedded(t, out)
		producer.WaitForOutput("batch stored")
		producer.Kill()
		checkIncomplete(t, out, o)
	}
	o.startEmbedded(t, out).Succeed(waitLimit)
	o.check(t, openFolder(t, out))
}

func TestAnInterruptedOrderPrintsTheCommandThatResumesIt(t *testing.T) {
	t.Parallel()
	out := filepath.Join(t.TempDir(), "my orders")
	producer := order{args: []string{"bingo", "--series", "20000", "--batch", "200", "--title", "Tom's $HOME"}}.startEmbedded(t, out)
	producer.WaitForOutput("batch stored")
	producer.Terminate()
	if status := producer.Wait(waitLimit); status != 1 {
		t.Fatalf("exit status %d, want 1", status)
	}
	_, command, _ := strings.Cut(producer.Stderr(), "To resume it, run:\n")
	t.Log(command)
	if summary := rig.Start(t, rig.Cmd{Path: testutil.Program(t, "sh"), Args: []string{"-c", command}}).Succeed(waitLimit); !strings.Contains(summary, "20,000 series") {
		t.Errorf("the command printed %q", summary)
	}
	if orders, err := filepath.Glob(filepath.Join(out, "bingo-*")); err != nil || len(orders) != 1 {
		t.Errorf("got the orders %q and the error %v, want the one that was resumed", orders, err)
	}
}

func TestAFullDiskStopsAnOrderUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	o, disk := longOrder(t), rig.NewDisk(t, 64<<20)
	disk.Fill(4 << 20)
	producer := o.startEmbedded(t, disk.Dir)
	if status := producer.Wait(waitLimit); status != 1 || !strings.Contains(producer.Stderr(), "is full") || !strings.Contains(producer.Stderr(), "To resume it") {
		t.Fatalf("exit status %d:\n%s", status, producer.Stderr())
	}
	checkIncomplete(t, disk.Dir, o)
	disk.MakeRoom()
	o.startEmbedded(t, disk.Dir).Succeed(waitLimit)
	o.check(t, openFolder(t, disk.Dir))
}
