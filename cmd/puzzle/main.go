// Command puzzle holds the tools that need no queue.
package main

import (
	"github.com/tirada/tirada/internal/cli/puzzlecmd"
	bingo "github.com/tirada/tirada/internal/kinds/bingo/command"
	levels "github.com/tirada/tirada/internal/kinds/levels/command"
	wordsearch "github.com/tirada/tirada/internal/kinds/wordsearch/command"
)

func main() { puzzlecmd.Main(bingo.Commands(), wordsearch.Commands(), levels.Commands()) }
