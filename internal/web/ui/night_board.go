package ui

import (
	"net/http"
	"slices"

	"github.com/tirada/tirada/internal/kinds/bingo/night"
)

// A hallBoardView has nothing of the cards in play, so it cannot give a winner away.
type hallBoardView struct {
	*night.Night
	Playing *gameView
	Check   *checkView
	// Won has the prizes that were settled on the last ball, or all once the game is over.
	Won []stageView
}

func (p *Pages) showHallBoard(w http.ResponseWriter, r *http.Request) error {
	n, err := p.tirada.Nights.Get(r.Context(), nightName(r))
	if err != nil {
		return err
	}
	view := hallBoardView{Night: n}
	if game := n.Game(); game != nil && !n.IsClosed() {
		view.Playing = newGameView(n, game)
		view.Won = slices.DeleteFunc(slices.Clone(view.Playing.Stages), func(s stageView) bool {
			return s.Award == nil || s.Award.Call < len(game.Calls) && !game.IsOver()
		})
	}
	// Other outcomes are between the checker and one player, and may be slips of the hand.
	if check := lastCheck(n); check != nil && slices.Contains([]night.Outcome{night.Valid, night.Late, night.NotValid, night.AlreadyChecked}, check.Outcome) {
		view.Check = check
	}
	return render(p, w, r, http.StatusOK, "night_board", view)
}
