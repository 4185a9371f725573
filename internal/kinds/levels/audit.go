package levels

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

// Findings are what an audit measured of each sweep.
type Findings []SweepFindings

// Kind names the kind that was audited.
func (Findings) Kind() jobs.KindName { return kindName }

// SweepFindings are what an audit measured of one sweep.
type SweepFindings struct {
	Order    jobs.Name     `json:"order"`
	Rules    mahjong.Rules `json:"rules"`
	Verdicts Tally         `json:"verdicts"`
	// Replayed counts the solutions.
	Replayed int `json:"replayed"`
	// ReadBack names the final files, if all were compared with the levels.
	ReadBack []string `json:"read_back,omitzero"`
	// LackedEarlier says that the sweep to compare with was not beside the folder.
	// Its levels were then taken to be as changes.csv says.
	LackedEarlier bool `json:"lacked_earlier"`
	// LackedPlan says the same of the plan. Targets were then taken to be as the levels say.
	LackedPlan bool `json:"lacked_plan"`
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
	parameters parameters
	order      *orders.Order
	// items and lines hold each level of the batches, as stored and as read.
	items        []jobs.Item
	lines        []pack.Line
	firstFailure error
}

func (a *auditor) run(ctx context.Context, coverage orders.Coverage) error {
	p, err := parametersOf(a.order.Order)
	if a.parameters, a.Rules = p, p.Rules; err != nil {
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
		if err := a.checkBatch(ctx, jobs.BatchFile(i+1, dataExtension), size); err != nil {
			return err
		}
	}

	_, fromPack := a.order.Inputs[packInput]
	if !fromPack && len(a.lines) != p.Range.Len() {
		return a.faultIn(jobs.ManifestFile, fmt.Errorf("%d levels are not the range that was ordered", len(a.lines)))
	}
	facts, err := a.gatherFacts(ctx, coverage)
	if err != nil {
		return err
	}
	if manifest.Rejected == facts.passed() {
		return a.faultIn(jobs.ManifestFile, fmt.Errorf("its outcome is not that of the levels (%s)", a.Verdicts))
	}
	a.noteFailures(facts.failures())
	return a.checkFinalFiles(ctx, facts, manifest, coverage)
}

// noteFailures has the audit's error explain one level, and name all that fail.
func (a *auditor) noteFailures(failures []failureFact) {
	if a.firstFailure == nil && len(failures) > 0 {
		a.firstFailure = a.faultIn(junitFile, errors.New(failures[0].message))
	}
	if len(failures) < 2 {
		return
	}
	numbers := make([]int, len(failures))
	for i, failure := range failures {
		numbers[i] = failure.level
	}
	a.firstFailure = fmt.Errorf("%w; in all, %d did not pass (%s), and %s says why", a.firstFailure, len(numbers), nameLevels(numbers, junitFile), junitFile)
}

// gatherFacts reads what a quick audit would leave out only if the outcome depends on it.
func (a *auditor) gatherFacts(ctx context.Context, coverage orders.Coverage) (*sweepFacts, error) {
	if a.parameters.extended || coverage != orders.DataOnly {
		if err := new(effortCache).fill(ctx, a.lines); err != nil {
			return nil, err
		}
	}
	facts := newSweepFacts(a.order.Order, a.parameters, a.lines)
	_, hasPlan := a.order.Inputs[planInput]
	needsEarlier := a.parameters.Compare != "" && (coverage != orders.DataOnly || facts.isFatal("changed"))
	if !hasPlan && !needsEarlier {
		return facts, nil
	}
	inputs, err := a.order.ReadInputs(ctx)
	switch lacksInputs := errors.Is(err, orders.ErrNoInput); {
	case lacksInputs && needsEarlier:
		a.LackedPlan, a.LackedEarlier = hasPlan, true
		return facts, a.order.Check(ctx, changesFile, facts.assumeEarlier)
	case lacksInputs:
		a.LackedPlan = true
		return facts, nil
	case err != nil:
		return nil, err
	}
	if needsEarlier {
		if facts.earlier, err = readTable(inputs[earlierInput]); err != nil {
			return nil, a.faultIn(jobs.OrderFile, fmt.Errorf("the %s of order %s: %w", tableFile, facts.Compare, err))
		}
	}
	if hasPlan {
		if err := facts.checkPlanFollowed(inputs[planInput]); err != nil {
			return nil, a.faultIn(packFile, err)
		}
	}
	return facts, nil
}

func (a *auditor) checkBatch(ctx context.Context, file string, size int) error {
	data, err := a.order.Read(ctx, file)
	if err != nil {
		return err
	}
	lines := 0
	for line := range bytes.Lines(data) {
		lines++
		line = bytes.TrimSuffix(line, []byte("\n"))
		result, err := a.parameters.readItem(line)
		if last := len(a.lines) - 1; err == nil && (!a.parameters.asks(result.Number) || last >= 0 && result.Number <= a.lines[last].Number) {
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

func (a *auditor) record(item []byte, result pack.Line) {
	a.items, a.lines = append(a.items, item), append(a.lines, result)
	a.Verdicts[result.Verdict]++
	if result.Solution != nil {
		a.Replayed++
	}
}

// checkFinalFiles checks, even in a quick audit, the files that a release is made
// from and gated by.
func (a *auditor) checkFinalFiles(ctx context.Context, facts *sweepFacts, manifest jobs.Manifest, coverage orders.Coverage) error {
	if err := a.order.Check(ctx, packFile, func(data []byte) error { return checkPack(data, a.items) }); err != nil {
		return err
	}
	whole := coverage != orders.DataOnly
	// An order of engine 1 has no outliers.csv if an older collector completed it.
	hasOutliers := facts.extended || slices.ContainsFunc(manifest.Files, func(f jobs.File) bool { return f.Path == outliersFile })
	read := []string{packFile}
	for _, file := range []struct {
		name      string
		isChecked bool
	}{
		{objectsFile, facts.PackFormat == objectsFormat}, {tableFile, true}, {junitFile, true},
		{outliersFile, whole && hasOutliers}, {changesFile, whole && facts.Compare != ""}, {reportFile, whole},
	} {
		if !file.isChecked {
			continue
		}
		if err := a.order.Check(ctx, file.name, func(data []byte) error { return facts.checkFile(ctx, file.name, data) }); err != nil {
			return err
		}
		read = append(read, file.name)
	}
	if whole {
		a.ReadBack = read
	}
	return nil
}

func (a *auditor) faultIn(file string, fault error) error {
	return fmt.Errorf("%s: %w", a.order.Locate(file), fault)
}
