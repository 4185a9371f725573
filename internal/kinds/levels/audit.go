package levels

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/options"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
)

// Findings are what an audit measured of each sweep.
type Findings []SweepFindings

// Kind names the kind that was audited.
func (Findings) Kind() jobs.KindName { return kindName }

// SweepFindings are what an audit measured of one sweep.
type SweepFindings struct {
	Order    jobs.Name
	Verdicts Tally
	// Replayed counts the solutions.
	Replayed int
}

// Audit replays every solution of each sweep, and checks that its files agree.
// A level that did not pass the gate is a fault too, however truly it is
// recorded: no check may pass a sweep that must not ship.
func Audit(ctx context.Context, sweeps []*orders.Order, _ orders.Coverage) (findings Findings, _ error) {
	for _, order := range sweeps {
		a := auditor{order: order, counts: make(Tally)}
		if err := a.run(ctx); err != nil {
			return findings, err
		}
		if findings = append(findings, SweepFindings{order.Name, a.counts, a.replayed}); a.firstFailure != nil {
			return findings, a.firstFailure
		}
	}
	return findings, nil
}

// An auditor reads one sweep, from its folder alone.
type auditor struct {
	order *orders.Order
	// table is levels.csv, and unread what the batches have not yet matched of the pack.
	table  map[int]comparedCells
	unread []byte

	numbers      []int
	counts       Tally
	replayed     int
	firstFailure error
}

func (a *auditor) run(ctx context.Context) error {
	p, err := jobs.Parameters[parameters](a.order.Order)
	if err == nil {
		err = p.validate()
	}
	if err != nil {
		return a.faultIn(jobs.OrderFile, err)
	}
	manifest, err := a.order.Manifest(ctx)
	if err != nil {
		return err
	}
	if manifest.Count < 1 || manifest.Count > rangeLimit.Max {
		return a.faultIn(jobs.ManifestFile, fmt.Errorf("a sweep cannot have %d levels", manifest.Count))
	}
	if err := a.readFinalFiles(ctx); err != nil {
		return err
	}
	for i, size := range jobs.Split(manifest.Count, p.Batch) {
		if err := a.checkBatch(ctx, jobs.BatchFile(i+1, dataExtension), size, p.Range); err != nil {
			return err
		}
	}

	_, fromPack := a.order.Inputs[packInput]
	switch {
	case !fromPack && (p.Range == nil || len(a.numbers) != p.Range.Len()):
		return a.faultIn(jobs.ManifestFile, fmt.Errorf("%d levels are not the range that was ordered", len(a.numbers)))
	case len(a.unread) > 0:
		return a.faultIn(packFile, errors.New("it has more levels than the batches"))
	case len(a.table) != len(a.numbers):
		return a.faultIn(tableFile, errors.New("it has more levels than the batches"))
	case manifest.Rejected != (a.firstFailure != nil):
		return a.faultIn(jobs.ManifestFile, fmt.Errorf("its outcome is not that of the levels (%s)", a.counts))
	}
	return a.checkJUnit(ctx)
}

func (a *auditor) readFinalFiles(ctx context.Context) error {
	table, err := a.order.Read(ctx, tableFile)
	if err != nil {
		return err
	}
	if a.table, err = readTable(table); err != nil {
		return a.faultIn(tableFile, err)
	}
	a.unread, err = a.order.Read(ctx, packFile)
	return err
}

func (a *auditor) checkBatch(ctx context.Context, file string, size int, asked *options.Range) error {
	data, err := a.order.Read(ctx, file)
	if err != nil {
		return err
	}
	lines := 0
	for line := range bytes.Lines(data) {
		lines++
		result, err := readItem(bytes.TrimSuffix(line, []byte("\n")))
		if last := len(a.numbers) - 1; err == nil && (!asked.Has(result.Number) || last >= 0 && result.Number <= a.numbers[last]) {
			err = errors.New("it is out of order, repeated or outside the range")
		}
		place := fmt.Sprintf("%s:%d", a.order.Locate(file), lines)
		if result.Verdict != "" {
			place += fmt.Sprintf(": level %d", result.Number)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		if result.Verdict != mahjong.Solved && a.firstFailure == nil {
			a.firstFailure = fmt.Errorf("%s is %s: %s", place, result.Verdict, result.Reason)
		}
		if err := a.record(line, result); err != nil {
			return err
		}
	}
	if lines != size {
		return a.faultIn(file, fmt.Errorf("it has %d levels and should have %d", lines, size))
	}
	return nil
}

// record counts a level, and finds it in the pack and in the table.
func (a *auditor) record(line []byte, result gate.Result) error {
	a.numbers = append(a.numbers, result.Number)
	a.counts[result.Verdict]++
	if result.Solution != nil {
		a.replayed++
	}
	var inPack bool
	if a.unread, inPack = bytes.CutPrefix(a.unread, line); !inPack {
		return a.faultIn(packFile, fmt.Errorf("level %d is not as in its batch", result.Number))
	}
	if a.table[result.Number] != comparedCellsOf(result) {
		return a.faultIn(tableFile, fmt.Errorf("level %d is not as in its batch", result.Number))
	}
	return nil
}

func (a *auditor) checkJUnit(ctx context.Context) error {
	data, err := a.order.Read(ctx, junitFile)
	if err != nil {
		return err
	}
	var junit junitSuites
	if err := xml.Unmarshal(data, &junit); err != nil {
		return a.faultIn(junitFile, err)
	}
	counts := make(Tally)
	for _, test := range junit.Suite.Cases {
		verdict := mahjong.Solved
		if test.Failure != nil {
			verdict = mahjong.Verdict(test.Failure.Type)
		}
		counts[verdict]++
	}
	if len(junit.Suite.Cases) != len(a.numbers) || counts.String() != a.counts.String() {
		return a.faultIn(junitFile, fmt.Errorf("it has %s, and the batches have %s", counts, a.counts))
	}
	return nil
}

func (a *auditor) faultIn(file string, fault error) error {
	return fmt.Errorf("%s: %w", a.order.Locate(file), fault)
}
