package api

import (
	"context"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/levels/play"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/pkg/jobs"
)

func (s *server) sweepRoutes() {
	const level = "/sweeps/{order}/levels/{level}"
	register(s, operation{route: "GET /sweeps", id: "list-sweeps", summary: "List a page of the orders of levels"}, s.listSweeps)
	register(s, operation{route: "GET /sweeps/{order}", id: "show-sweep", summary: "Show the verdict of a complete sweep", load: guard.Brief}, s.showSweep)
	register(s, operation{route: "GET /sweeps/{order}/levels", id: "list-levels", summary: "List a page of a sweep's levels", load: guard.Brief}, s.listLevels)
	register(s, operation{route: "GET /sweeps/{order}/changes", id: "list-changes", summary: "List a page of what differs from another sweep", load: guard.Brief}, s.listChanges)
	register(s, operation{route: "GET " + level, id: "show-level", summary: "Show a level and its rules", load: guard.Brief}, s.showLevel)
	register(s, operation{route: "POST " + level + "/play", id: "play-level", summary: "Replay a game's moves, and make one more; nothing is stored", load: guard.Brief}, s.playLevel)
	register(s, operation{route: "GET " + level + "/solution", id: "solve-level", summary: "Show a way to clear a level", load: guard.Brief}, s.solveLevel)
}

type sweepQuery struct {
	Text string `query:"q" doc:"A part of the name, in any case."`
	PageNumber
}

func (s *server) listSweeps(ctx context.Context, in *sweepQuery) (*body[OrderList], error) {
	return s.listOrders(ctx, &orderQuery{Text: in.Text, Kind: app.SweepKind, PageNumber: in.PageNumber})
}

const mostFailures = 100

// A Sweep is the verdict on an order of levels.
type Sweep struct {
	levels.Overview
	Failures []levels.Failure `json:"failures" nullable:"false" doc:"The first 100. The list of levels has them all, with only=failed."`
}

func (s *server) showSweep(ctx context.Context, in *OrderPath) (*body[Sweep], error) {
	sweep, err := s.Sweep(ctx, in.Order)
	if err != nil {
		return nil, err
	}
	failures, _ := pageOf(sweep.Failures, PageQuery{1, mostFailures})
	return answer(Sweep{sweep.Overview, failures}, nil)
}

// A ChangeQuery asks for a page of a sweep, as compared with another.
type ChangeQuery struct {
	OrderPath
	PageQuery
	Since jobs.Name `query:"since" doc:"The sweep to compare with. By default the one that the order names, or else the one completed last before it."`
}

type levelQuery struct {
	ChangeQuery
	From       int           `query:"from" minimum:"0" doc:"The first level."`
	To         int           `query:"to" minimum:"0" doc:"The last level, or 0 for no bound."`
	Only       levels.Filter `query:"only" enum:"failed,outlying,off-target,duplicate,changed"`
	Sort       levels.Column `query:"sort" enum:"level,verdict,win_rate,target,miss,moves,three_slots,tiles,symbols,skeleton,tag" doc:"A level's miss is its win rate less its target."`
	Descending bool          `query:"descending"`
}

// A LevelList is a page of a sweep's levels.
type LevelList struct {
	Levels []*levels.Row `json:"levels" nullable:"false"`
	Paging
}

func (s *server) listLevels(ctx context.Context, in *levelQuery) (*body[LevelList], error) {
	sweep, err := s.Sweep(ctx, in.Order)
	var comparison *levels.Comparison
	if err == nil && in.Only == levels.OnlyChanged {
		comparison, err = s.SweepChanges(ctx, sweep, in.Since)
	}
	if err != nil {
		return nil, err
	}
	rows, err := sweep.Select(levels.Query{From: in.From, To: in.To, Only: in.Only, Sort: in.Sort, Descending: in.Descending}, comparison)
	rows, paging := pageOf(rows, in.PageQuery)
	return answer(LevelList{rows, paging}, err)
}

// A ChangeList is a page of the levels that differ between two sweeps.
type ChangeList struct {
	Since   jobs.Name       `json:"since,omitempty" doc:"Absent if there is no sweep to compare with."`
	Changes []levels.Change `json:"changes" nullable:"false"`
	Paging
}

func (s *server) listChanges(ctx context.Context, in *ChangeQuery) (*body[ChangeList], error) {
	sweep, err := s.Sweep(ctx, in.Order)
	if err != nil {
		return nil, err
	}
	comparison, err := s.SweepChanges(ctx, sweep, in.Since)
	if comparison == nil {
		comparison = &levels.Comparison{}
	}
	changes, paging := pageOf(comparison.Changes, in.PageQuery)
	return answer(ChangeList{comparison.Since, changes, paging}, err)
}

// LevelPath is the input of an operation on one level.
type LevelPath struct {
	OrderPath
	Level int `path:"level"`
}

func (s *server) showLevel(ctx context.Context, in *LevelPath) (*body[*levels.SweptLevel], error) {
	return answer(s.SweepLevel(ctx, in.Order, in.Level))
}

type playRequest struct {
	LevelPath
	Body play.Turn
}

func (s *server) playLevel(ctx context.Context, in *playRequest) (*body[play.Position], error) {
	level, err := s.SweepLevel(ctx, in.Order, in.Level)
	if err != nil {
		return nil, err
	}
	return answer(level.Play(ctx, in.Body))
}

func (s *server) solveLevel(ctx context.Context, in *LevelPath) (*body[play.Solution], error) {
	level, err := s.SweepLevel(ctx, in.Order, in.Level)
	if err != nil {
		return nil, err
	}
	return answer(s.SolveLevel(ctx, level))
}
