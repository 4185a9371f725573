package ui

import (
	"html/template"
	"net/http"
	"net/url"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/levels/play"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

// These actions are the page's own, and change no game but by picking a tile.
const (
	showSolution play.Action = "show-solution"
	hideSolution play.Action = "hide-solution"
	followAction play.Action = "follow-solution"
)

// A level's page keeps nothing. Its query has the moves so far, the action to do, what is
// left of a hint, and whether the solution is on show.
type levelView struct {
	Order jobs.Name
	Level *levels.SweptLevel
	Line  levelLine
	// Sheet defines the tiles' pictures. A script that plays has it already.
	Sheet template.HTML

	Position play.Position
	Action   play.Action
	// Hinted is what is left of a hint.
	Hinted play.Moves
	// Solution is nil unless it is on show. Ahead is what is left of it, if the game Follows it.
	Solution *play.Solution
	Ahead    mahjong.Solution
	Follows  bool

	Board boardView
}

func (p *Pages) showLevel(w http.ResponseWriter, r *http.Request) error {
	number, err := levelNumber(r.PathValue("level"))
	if err != nil {
		return problem.NotFound(err)
	}
	level, err := p.tirada.SweepLevel(r.Context(), orderName(r), number)
	if err != nil {
		return err
	}
	view := levelView{Order: orderName(r), Level: level, Line: levelLine{Number: number, Row: &level.Row}}
	if level.Playable {
		if err := p.takeTurn(r, &view); err != nil {
			return withoutFlags(err)
		}
	}
	view.Board = newBoardView(view, p.languageOf(r))
	if !isFromScript(r) && view.Board.CanShowFaces {
		sheet, err := report.TileSheet(level.Stored.Board)
		if err != nil {
			return err
		}
		view.Sheet = template.HTML(sheet) // It has Tirada's own drawings and the numbers of symbols, and no text of a user's.
	}
	return render(p, w, r, http.StatusOK, "level", view)
}

// withoutFlags keeps the key of a query that is at fault from being written as a flag.
func withoutFlags(err error) error {
	if !problem.IsBadInput(err) {
		return err
	}
	return problem.BadInput(problem.Errorf("%s", problem.Plain.Describe(err)))
}

func (p *Pages) takeTurn(r *http.Request, view *levelView) (err error) {
	asked := r.URL.Query()
	turn := play.Turn{Moves: asked.Get("moves"), Action: play.Action(asked.Get("do"))}
	if turn.Action == showSolution || asked.Has("solution") && turn.Action != hideSolution {
		solution, err := p.tirada.SolveLevel(r.Context(), view.Level)
		if err != nil {
			return err
		}
		view.Solution = &solution
	}
	if slices.Contains([]play.Action{showSolution, hideSolution, followAction}, turn.Action) {
		follows := turn.Action == followAction
		turn.Action = play.Look
		if ahead, _ := view.solutionAfter(turn.Moves); follows && len(ahead) > 0 {
			turn.Action = play.Pick(ahead[0])
		}
	}
	if view.Position, err = view.Level.Play(r.Context(), turn); err != nil {
		return err
	}
	view.Action, view.Hinted = turn.Action, hintLeft(asked, turn, view.Position)
	view.Ahead, view.Follows = view.solutionAfter(view.Position.Moves)
	return nil
}

func (v levelView) solutionAfter(text string) (ahead mahjong.Solution, follows bool) {
	moves, err := play.ParseMoves(text)
	if v.Solution == nil || err != nil {
		return nil, false
	}
	return v.Solution.After(moves)
}

// hintLeft keeps a hint on show while the player follows it.
func hintLeft(asked url.Values, turn play.Turn, now play.Position) (left play.Moves) {
	if now.Hint != nil {
		for _, tile := range now.Hint.Tiles {
			left = append(left, play.Move(tile))
		}
		return left
	}
	before, _ := play.ParseMoves(asked.Get("hinted")) // Anything else marks no tile.
	switch {
	case now.Moves == turn.Moves:
		return before
	case len(before) > 0 && turn.Action == play.Pick(int(before[0])):
		return before[1:]
	default:
		return nil
	}
}
