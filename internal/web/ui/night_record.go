package ui

import (
	"net/http"

	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/kinds/bingo/night"
)

type recordView struct {
	*night.Night
	Played []recordedGame
}

type recordedGame struct {
	*gameView
	// Setups has the first and each correction, and Lines every other event.
	Setups []*night.Step
	Lines  []*recordLine
}

type recordLine struct {
	*night.Step
	Letter   string
	IsUndone bool
	// TakenBack is what an undo undid.
	TakenBack *recordLine
}

func (p *Pages) showRecord(w http.ResponseWriter, r *http.Request) error {
	n, err := p.tirada.Nights.Get(r.Context(), nightName(r))
	if err != nil {
		return err
	}
	view, lines := recordView{Night: n}, map[int]*recordLine{}
	for _, game := range n.Games {
		view.Played = append(view.Played, recordedGame{gameView: newGameView(n, game)})
	}
	for _, step := range n.Steps {
		if step.Game == 0 {
			continue
		}
		game, line := &view.Played[step.Game-1], &recordLine{Step: step}
		switch step.Kind {
		case night.Started, night.Corrected:
			game.Setups = append(game.Setups, step)
			continue
		case night.Called:
			line.Letter = hall.LetterOf(n.Balls, step.Ball)
		case night.Undone:
			line.TakenBack = lines[step.Undoes]
			line.TakenBack.IsUndone = true
		default:
		}
		game.Lines, lines[step.Number] = append(game.Lines, line), line
	}
	return render(p, w, r, http.StatusOK, "night_record", view)
}
