package bingo

import (
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
)

// parameterNames has the parameters and inputs that are not named for their options.
var parameterNames = map[string]error{
	"continues":       problem.Errorf("{first-serial} next"),
	"first_card":      problem.Errorf("the first card number"),
	"flip_short_edge": problem.Errorf("{flip} short"),
	"has_back":        problem.Errorf("{back}"),
	"has_cover":       problem.Errorf("{cover}"),
	"items":           problem.Errorf("set of cards in {cards-from}"),
	"loose":           problem.Errorf("cards that form no series"),
	"perm":            problem.Errorf("{cards-from} a file"),
	"perm.file":       problem.Errorf("{cards-from}"),
	"perm.last_id":    problem.Errorf("the perm's last id"),
	"perm.renumbered": problem.Errorf("a perm whose ids could not be kept"),
	"reissue":         problem.Errorf("{cards-from} an order"),
	"reissue.order":   problem.Errorf("{cards-from}"),
}

// NameParameter implements catalogue.ParameterNamer.
func (Kind) NameParameter(key string) error {
	option := problem.Option(strings.ReplaceAll(key, "_", "-"))
	if slices.ContainsFunc(options.Fields(new(Options)), func(f options.Field) bool { return f.Name == option }) {
		return problem.Errorf("%s", option)
	}
	return parameterNames[key]
}
