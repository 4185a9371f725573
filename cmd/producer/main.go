// Command producer places orders for puzzles and follows them.
package main

import (
	"github.com/tirada/tirada/internal/cli/producercmd"
	bingo "github.com/tirada/tirada/internal/kinds/bingo/command"
	levels "github.com/tirada/tirada/internal/kinds/levels/command"
	wordsearch "github.com/tirada/tirada/internal/kinds/wordsearch/command"
)

func main() { producercmd.Main(bingo.Commands(), wordsearch.Commands(), levels.Commands()) }
