package mahjong

import (
	"slices"
	"strings"
	"sync"
)

// Turtle returns the classic skeleton of 144 tiles.
func Turtle() *Skeleton { return turtle() }

// Skeletons returns the built-in skeletons, from small to large.
func Skeletons() []*Skeleton { return slices.Clone(builtIn()) }

// Skeletons returns the built-in skeletons for these rules, which must be valid.
// One whose tiles do not make whole sets lacks the last of its top layer.
func (r Rules) Skeletons() []*Skeleton {
	var fitting []*Skeleton
	for _, s := range builtIn() {
		if s = s.trimmed(r.WithDefaults().Match); r.validateSkeleton(s) == nil {
			fitting = append(fitting, s)
		}
	}
	return fitting
}

var turtle = sync.OnceValue(func() *Skeleton {
	head, tail, crown := []Position{{0, 7, 0}}, []Position{{26, 7, 0}, {28, 7, 0}}, []Position{{13, 7, 4}}
	return stacks("Turtle", `
		.111111111111
		...12222221..
		..1123333211.
		.111234432111
		.111234432111
		..1123333211.
		...12222221..
		.111111111111`, slices.Concat(head, tail, crown)...)
})

// Changing this list changes the levels of every seed.
var builtIn = sync.OnceValue(func() []*Skeleton {
	return []*Skeleton{
		stacks("Pebble", `
			.1111.
			112211
			.1111.`, Position{4, 2, 2}, Position{6, 2, 2}),
		stacks("Raft", `
			111111
			122221
			122221
			111111`),
		stacks("Kite", `
			...11...
			..1221..
			11233211
			..1221..
			...11...`, Position{7, 4, 3}, Position{7, 10, 0}, Position{7, 12, 0}, Position{8, 14, 0}, Position{9, 16, 0}, Position{11, 16, 0}),
		stacks("Lantern", `
			..22..
			122221
			123321
			123321
			122221
			..11..`),
		stacks("Footbridge", `
			3211..1123
			.12233221.
			.12233221.
			3211..1123`),
		stacks("Teapot", `
			....22....
			1.122221..
			1123333211
			.123443211
			..122221..`, Position{9, 5, 4}, Position{9, 0, 2}),
		stacks("Anchor", `
			....33....
			..123321..
			....22....
			2...33...2
			22..33..22
			.22344322.
			..122221..`),
		stacks("Terraces", `
			1111111111
			.22222222.
			1233333321
			..344443..
			1122222211`),
		stacks("Owl", `
			21....12
			23322332
			24322342
			12233221
			.123321.
			.123321.
			..2..2..`),
		stacks("Lighthouse", `
			11.4554.11
			...3443...
			...3333...
			..233332..
			..223322..
			1122222211
			1111111111`),
		stacks("Twin Peaks", `
			.1221..1221.
			123321123321
			124532235421
			123321123321
			.1221..1221.`),
		stacks("Viaduct", `
			122333333221
			123444444321
			.33..33..33.
			.22..22..22.
			122112211221`),
		stacks("Galleon", `
			..33.44.33..
			.2332442332.
			.2332442332.
			...1.22.1...
			322222222223
			.1223333221.`),
		stacks("Great Wall", `
			53333553333335
			43333443333334
			12222222222221
			..1111111111..`),
		turtle(),
		stacks("Citadel", `
			4322222234
			3........3
			2.345543.2
			2.456654.2
			2.345543.2
			3........3
			4322222234`),
		stacks("Volcano", `
			..11222211..
			.1233443321.
			123455554321
			124562265421
			.1234554321.
			..11222211..`),
	}
})

// stacks builds a skeleton from a map in which a digit is the height of a stack
// on the grid of whole tiles, and from tiles that lie off that grid.
func stacks(name, heights string, offGrid ...Position) *Skeleton {
	positions := slices.Clone(offGrid)
	for row, line := range strings.Fields(heights) {
		for column, height := range strings.ReplaceAll(line, ".", "0") {
			for z := range int(height - '0') {
				positions = append(positions, Position{2 * column, 2 * row, z})
			}
		}
	}
	slices.SortFunc(positions, Position.compare)
	return newSkeleton(name, positions)
}
