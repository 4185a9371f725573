// Package mahjong makes, plays and solves boards of mahjong solitaire.
//
// A [Skeleton] is a set of positions, a [Board] is positions with symbols, and
// a [Level] is a numbered board. A [Generator] makes levels solution first, a
// [Game] plays one, and a [Solver] searches for a [Solution] to one.
//
// [Rules] say which game is played. By default a tile is free when no tile on a
// higher layer overlaps it and its left or its right side is open. A picked tile
// takes a slot, and leaves as soon as its match is there too; four unmatched
// tiles lose the game. Other rules match triples, change the tray or do without
// one, or let only cover block.
//
// A [Player] measures how hard a board is, and [Generator.Aim] makes a level that
// one wins about as often as a [Goal] asks.
//
// Every result follows from the arguments alone. Searches are bounded by steps
// and never by time, and choices are made in integer arithmetic, so they come
// out the same on every machine.
package mahjong
