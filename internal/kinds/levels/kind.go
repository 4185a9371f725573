// Package levels ties the mahjong engine, its gate and its report to the
// pipeline. An order of this kind is a sweep.
package levels

import (
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

const kindName jobs.KindName = "levels"

// defaultSeed is a constant, since level 700 must be the same board every night.
const defaultSeed engine.Seed = "tirada"

// extendedEngine is the first that knows rules, plans and findings.
const extendedEngine = 2

// The files that may come with an order.
const (
	packInput      jobs.InputName = "pack"
	skeletonsInput jobs.InputName = "skeletons"
	planInput      jobs.InputName = "plan"
	earlierInput   jobs.InputName = "earlier"
)

// The files that a sweep makes.
const (
	dataExtension = "jsonl"
	packFile      = "pack.jsonl"
	tableFile     = "levels.csv"
	junitFile     = "junit.xml"
	reportFile    = "report.pdf"
	outliersFile  = "outliers.csv"
	objectsFile   = "pack.json"
	changesFile   = "changes.csv"
)

// Kind is the sweep as the pipeline sees it.
type Kind struct{}

// Name implements [jobs.Kind].
func (Kind) Name() jobs.KindName { return kindName }

// Engine implements [jobs.Kind].
func (Kind) Engine() int { return extendedEngine }

// Plan implements [jobs.Kind].
func (Kind) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	return newPlan(order, inputs)
}
