package levels

import (
	"bytes"
	"context"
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
	// ReadBack names the final files, if all were compared with the levels.
	ReadBack []string
	// LackedEarlier says that the sweep to compare with was not beside the folder.
	// Its levels were then taken to be as changes.csv says.
	LackedEarlier bool
}

// Audit replays every solution of each sweep, and checks that its files agree.
// A level that did not pass the gate is a fault too, however truly it is
// recorded: no check may pass a sweep that must not ship.
func Audit(ctx context.Context, sweeps []*orders.Order, coverage orders.Coverage) (findings Findings, _ error) {
	for _, order := range sweeps {
		a := auditor{order: order, SweepFindings: SweepFindings{Order: order.Name, Verdicts: make(Tally)}}
		if err := a.run(ctx, coverage); err != nil {
			return findings, err
		}
		if findings = append(findings, a.SweepFindings); a.firstFailure != nil {
			return findings, a.firstFailure
		}
	}
	return findings, nil
}

// An auditor reads one sweep.
type auditor struct {
	SweepFindings
	order *orders.Order
	// lines and results hold each level of the batches.
	lines        []jobs.Item
	results      []gate.Result
	firstFailure error
}

func (a *auditor) run(ctx context.Context, coverage orders.Coverage) error {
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
	for i, size := range jobs.Split(manifest.Count, p.Batch) {
		if err := a.checkBatch(ctx, jobs.BatchFile(i+1, dataExtension), size, p.Range); err != nil {
			return err
		}
	}

	_, fromPack := a.order.Inputs[packInput]
	switch {
	case !fromPack && (p.Range == nil || len(a.results) != p.Range.Len()):
		return a.faultIn(jobs.ManifestFile, fmt.Errorf("%d levels are not the range that was ordered", len(a.results)))
	case manifest.Rejected != (a.firstFailure != nil):
		return a.faultIn(jobs.ManifestFile, fmt.Errorf("its outcome is not that of the levels (%s)", a.Verdicts))
	}
	return a.checkFinalFiles(ctx, p, coverage)
}

func (a *auditor) checkBatch(ctx context.Context, file string, size int, asked *options.Range) error {
	data, err := a.order.Read(ctx, file)
	if err != nil {
		return err
	}
	lines := 0
	for line := range bytes.Lines(data) {
		lines++
		line = bytes.TrimSuffix(line, []byte("\n"))
		result, err := readItem(line)
		if last := len(a.results) - 1; err == nil && (!asked.Has(result.Number) || last >= 0 && result.Number <= a.results[last].Number) {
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
		a.record(line, result)
	}
	if lines != size {
		return a.faultIn(file, fmt.Errorf("it has %d levels and should have %d", lines, size))
	}
	return nil
}

func (a *auditor) record(line []byte, result gate.Result) {
	a.lines, a.results = append(a.lines, line), append(a.results, result)
	a.Verdicts[result.Verdict]++
	if result.Solution != nil {
		a.Replayed++
	}
}

// checkFinalFiles checks, even in a quick audit, the files that a release is made
// from and gated by.
func (a *auditor) checkFinalFiles(ctx context.Context, p parameters, coverage orders.Coverage) error {
	if err := a.order.Check(ctx, packFile, func(data []byte) error { return checkPack(data, a.lines) }); err != nil {
		return err
	}
	facts, files := newSweepFacts(a.order.Order, p, a.results), []string{tableFile, junitFile}
	if coverage != orders.DataOnly && p.Compare != "" {
		if err := a.readEarlier(ctx, facts); err != nil {
			return err
		}
		files = append(files, changesFile)
	}
	if coverage != orders.DataOnly {
		files = append(files, reportFile)
	}
	for _, file := range files {
		if err := a.order.Check(ctx, file, func(data []byte) error { return facts.checkFile(ctx, file, data) }); err != nil {
			return err
		}
	}
	if coverage != orders.DataOnly {
		a.ReadBack = append([]string{packFile}, files...)
	}
	return nil
}

func (a *auditor) readEarlier(ctx context.Context, facts *sweepFacts) error {
	inputs, err := a.order.ReadInputs(ctx)
	if a.LackedEarlier = errors.Is(err, orders.ErrNoInput); a.LackedEarlier {
		return a.order.Check(ctx, changesFile, facts.assumeEarlier)
	}
	if err != nil {
		return err
	}
	if facts.earlier, err = readTable(inputs[earlierInput]); err != nil {
		return a.faultIn(jobs.OrderFile, fmt.Errorf("the %s of order %s: %w", tableFile, facts.Compare, err))
	}
	return nil
}

func (a *auditor) faultIn(file string, fault error) error {
	return fmt.Errorf("%s: %w", a.order.Locate(file), fault)
}
