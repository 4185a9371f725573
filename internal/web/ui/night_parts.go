package ui

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// This file has the views of templates/shared/night.html.

// nightFault words an error without the name of its field, which it will stand beside.
func (p *Pages) nightFault(r *http.Request, err error) string {
	if field, ok := errors.AsType[*problem.FieldError](err); ok {
		err = field.Cause
	}
	return wording{Language: p.languageOf(r)}.ofError(err)
}

type ballView struct {
	Number        int
	Letter        string
	IsOut, IsLast bool
}

// A gameView is a game as the players may see it.
type gameView struct {
	*night.Game
	Balls int
	// Flashboard has every ball in rows, and Latest the last few that are out, last first.
	Flashboard [][]ballView
	Latest     []ballView
	Stages     []stageView
}

const latestBalls = 6

func newGameView(n *night.Night, game *night.Game) *gameView {
	if game == nil {
		return nil
	}
	view, all := &gameView{Game: game, Balls: int(n.Balls)}, make([]ballView, n.Balls)
	for i := range all {
		call := slices.Index(game.Calls, bingo.Ball(i+1))
		all[i] = ballView{i + 1, hall.LetterOf(n.Balls, i+1), call >= 0, call >= 0 && call == len(game.Calls)-1}
	}
	perRow := 10
	if n.Balls == bingo.Balls75 {
		perRow = len(all) / len(hall.Letters)
	}
	view.Flashboard = slices.Collect(slices.Chunk(all, perRow))
	for _, ball := range slices.Backward(game.Calls[max(0, len(game.Calls)-latestBalls):]) {
		view.Latest = append(view.Latest, all[ball-1])
	}
	for i := range game.Prizes {
		view.Stages = append(view.Stages, newStageView(n, game, i+1))
	}
	return view
}

// Prize returns that of a stage, from 1.
func (v *gameView) Prize(stage int) stageView { return v.Stages[stage-1] }

// Current returns the prize that is being played, or the last.
func (v *gameView) Current() stageView { return v.Prize(v.Stage()) }

type stageView struct {
	night.Prize
	// Samples show some of the Ways in which it can be won.
	Samples   []patternView
	Ways      int
	IsCurrent bool
	Award     *night.Step
}

func newStageView(n *night.Night, game *night.Game, stage int) stageView {
	drawings := game.Pattern(stage).Drawings(n.Balls)
	view := stageView{Prize: game.Prizes[stage-1], Ways: len(drawings), IsCurrent: stage == len(game.Awards)+1 && game == n.Game() && !n.IsClosed()}
	if stage <= len(game.Awards) {
		view.Award = game.Awards[stage-1]
	}
	for _, sample := range slices.Compact([]int{0, len(drawings) / 2, len(drawings) - 1}) {
		view.Samples = append(view.Samples, newPatternView(n.Balls, drawings[sample]))
	}
	return view
}

type patternView struct {
	Rows, Columns int
	Cells         []cellView
}

// A cellView counts its row and column from 1.
type cellView struct {
	Row, Column int
	IsNeeded    bool
}

// newPatternView reads one of [prize.Prize.Drawings]. With "" no cell is needed.
func newPatternView(balls bingo.Variant, drawing string) (view patternView) {
	view.Rows, view.Columns = prize.Size(balls)
	signs := strings.ReplaceAll(drawing, "\n", "")
	for i := range view.Rows * view.Columns {
		view.Cells = append(view.Cells, cellView{i/view.Columns + 1, i%view.Columns + 1, i < len(signs) && signs[i] == 'X'})
	}
	return view
}

type checkView struct {
	*night.Check
	Letters []string
	Squares [][]squareView
}

type squareView struct {
	Number                      int
	IsFree, IsMarked, IsWinning bool
}

// lastCheck returns the card that has just been checked, or nil.
func lastCheck(n *night.Night) *checkView {
	if n.Last().Kind != night.Checked {
		return nil
	}
	view := &checkView{Check: n.Last().Check}
	if n.Balls == bingo.Balls75 {
		view.Letters = strings.Split(hall.Letters, "")
	}
	for _, row := range view.Rows {
		squares := make([]squareView, len(row))
		for i, number := range row {
			squares[i] = squareView{
				Number: number, IsFree: number == 0 && n.Balls.HasFreeCentre(),
				IsMarked: slices.Contains(n.Game().Calls, bingo.Ball(number)), IsWinning: slices.Contains(view.Winning, number),
			}
		}
		view.Squares = append(view.Squares, squares)
	}
	return view
}
