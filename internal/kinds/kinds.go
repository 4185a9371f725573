// Package kinds lists the kinds of puzzle that the commands offer.
package kinds

import (
	"github.com/tirada/tirada/internal/kinds/adapter"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/wordsearch"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
)

// Adapters returns every kind. Adding one takes a line here.
func Adapters() []adapter.Adapter {
	return []adapter.Adapter{
		bingo.Adapter(),
		wordsearch.Adapter(),
		levels.Adapter(),
	}
}

// Catalogue returns what the roles need of [Adapters].
func Catalogue() catalogue.Catalogue {
	var all catalogue.Catalogue
	for _, a := range Adapters() {
		all = append(all, a.Kind)
	}
	return all
}
