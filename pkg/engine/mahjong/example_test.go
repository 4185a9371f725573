package mahjong_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

func Example() {
	level := mahjong.NewGenerator("my game").Level(700)
	game, err := mahjong.NewGame(level.Board)
	if err != nil {
		log.Fatal(err)
	}
	for hint, found := game.Hint(); found; hint, found = game.Hint() {
		for _, tile := range hint.Tiles {
			if err := game.Pick(tile); err != nil {
				log.Fatal(err)
			}
		}
	}
	fmt.Println(game.Status())
	// Output: won
}

func ExampleSolver() {
	// One tile lies on its match.
	board := mahjong.Board{{Position: mahjong.Position{Z: 0}}, {Position: mahjong.Position{Z: 1}}}
	for _, solver := range []mahjong.Solver{{Slots: 2}, {Classic: true}} {
		verdict, solution, err := solver.Solve(context.Background(), board)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(verdict, solution)
	}
	// Output:
	// solved [1 0]
	// unsolvable []
}

func ExampleGenerator_Aim() {
	rules := mahjong.Rules{Match: 3, Free: mahjong.ByCover}
	level, reached, err := mahjong.NewGenerator("my game").Aim(mahjong.Goal{Number: 700, Rules: rules, Target: 0.4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(level.Rules)
	fmt.Println(reached, replay.Check(level.Board, level.Solution, rules))
	// Output:
	// triples, a tray of 7 with 3 guaranteed, blocked by cover alone
	// true <nil>
}
