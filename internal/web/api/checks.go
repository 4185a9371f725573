package api

import (
	"cmp"
	"context"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/wordsearch"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/web/guard"
)

func (s *server) checkRoutes() {
	register(s, operation{route: "POST /orders/{order}/audit", id: "audit-order", summary: "Check a complete order from its stored files alone", load: guard.Work}, s.audit)
	register(s, operation{route: "POST /orders/{order}/claims", id: "check-claim", summary: "Check a bingo claim against the balls called", load: guard.Work}, s.claim)
}

type auditRequest struct {
	OrderPath
	Quick bool `query:"quick" doc:"Check the data and the checksums, and read no PDF back."`
}

// An Audit is what checking an order found.
type Audit struct {
	Sound  bool     `json:"sound"`
	Faults []string `json:"faults" nullable:"false"`
	Files  int      `json:"files" doc:"Those whose checksums were compared."`

	Bingo      bingo.Findings      `json:"bingo,omitzero"`
	Levels     levels.Findings     `json:"levels,omitzero"`
	WordSearch wordsearch.Findings `json:"wordsearch,omitzero"`
}

func (s *server) audit(ctx context.Context, in *auditRequest) (*body[Audit], error) {
	order, err := s.CompleteOrder(ctx, in.Order)
	if err != nil {
		return nil, err
	}
	coverage := orders.AllPages
	if in.Quick {
		coverage = orders.DataOnly
	}
	audit, err := s.Audit(ctx, coverage, order)
	return answer(Audit{
		Sound: len(audit.Faults) == 0, Faults: problem.Plain.DescribeAll(audit.Faults), Files: audit.Files,
		Bingo: app.FindingsOf[bingo.Findings](audit), Levels: app.FindingsOf[levels.Findings](audit), WordSearch: app.FindingsOf[wordsearch.Findings](audit),
	}, err)
}

// A Claim is what a player says.
type Claim struct {
	Card    string  `json:"card" example:"000041" doc:"The card's number, or its barcode as a scanner types it."`
	Called  string  `json:"called" example:"4,17,22" doc:"The balls called so far, in order."`
	Code    *string `json:"code,omitempty" doc:"The check code that is printed on the card."`
	Pattern *string `json:"pattern,omitempty" example:"corners" doc:"The prize that is claimed. By default, those that the game is usually played for."`
	Drawing string  `json:"drawing,omitempty" doc:"A prize of your own, as the text of a pattern's file. Then pattern is only its name."`
}

type claimRequest struct {
	OrderPath
	Body Claim
}

func (s *server) claim(ctx context.Context, in *claimRequest) (*body[*bingo.Verdict], error) {
	order, err := s.Order(ctx, in.Order)
	if err != nil {
		return nil, err
	}
	claim, files := in.Body, app.NewRequest("")
	if claim.Drawing != "" {
		claim.Pattern = new(files.AddFile(*cmp.Or(claim.Pattern, new("pattern"))+".txt", []byte(claim.Drawing)))
	}
	return answer(order.Claim(ctx, files.Files, bingo.Claim{Card: claim.Card, Called: claim.Called, Code: claim.Code, Pattern: claim.Pattern}))
}
