package faces

func heart(p painter) {
	p.shape(pink, "50 28 C 40 2 4 6 4 36 C 4 60 34 78 50 93 |")
	p.shine(pink, "17 38 Q 17 25 29 24")
}

func gem(p painter) {
	p.shape(teal, "50 14 L 24 14 L 3 40 L 50 94 |")
	p.patch(teal.Tint(35), "50 16 L 25 16 L 7 39 L 50 39 |")
	p.patch(teal.Tint(60), "50 40 L 32 40 L 50 88 |")
	p.line(darker(teal), 3, "4 40 L 96 40")
	p.bothSides(func(p painter) { p.line(darker(teal), 3, "50 92 L 31 40 L 41 15") })
}

func crown(p painter) {
	p.shape(gold, "50 20 L 32 52 L 9 30 L 17 86 L 50 86 |")
	p.shape(purple, "50 74 L 15 74 L 17 88 L 50 88 |")
	p.disc(red, 50, 16, 7)
	p.bothSides(func(p painter) { p.disc(red, 9, 27, 6) })
	p.dots(red, 7, 50, 58)
}

func key(p painter) {
	p.turned(45, func() {
		p.ring(darker(gold), 19, 50, 19, 17)
		p.rods(gold, 9, "50 38 L 50 100", "50 95 L 68 95", "50 78 L 65 78")
		p.ring(gold, 12, 50, 19, 17)
	})
}

func bell(p painter) {
	p.disc(brown, 50, 86, 10)
	p.disc(brown, 50, 11, 7)
	p.shape(gold, "50 14 C 14 14 30 54 9 72 Q 5 81 14 81 L 50 81 |")
	p.line(darker(gold), 4, "17 67 L 83 67")
	p.shine(gold, "35 50 Q 35 32 43 28")
}

func anchor(p painter) {
	p.line(navy, 11, "50 30 L 50 88")
	p.line(navy, 9, "31 39 L 69 39")
	p.line(navy, 10, "14 68 C 22 98 78 98 86 68")
	p.bothSides(func(p painter) { p.patch(navy, "7 50 L 31 69 L 2 78 Z") })
	p.ring(navy, 8, 50, 15, 10)
}

func umbrella(p painter) {
	p.line(brown, 7, "50 4 L 50 83 C 50 99 28 99 28 83")
	p.shape(purple, "50 10 C 22 10 4 30 3 56 Q 18 44 33 56 Q 41 49 50 49 |")
	p.shape(palePink, "50 10 Q 33 24 33 56 Q 41 49 50 49 |")
}

func note(p painter) {
	p.patch(black, "32 17 L 90 3 L 90 26 L 32 40 Z")
	p.line(black, 8, "36 24 L 36 80")
	p.line(black, 8, "86 12 L 86 68")
	p.dots(black, 17, 23, 80, 73, 68)
	p.dots(grey, 4, 18, 75, 68, 63)
}

func house(p painter) {
	p.shape(brown, "68 12 L 80 12 L 80 42 L 68 42 Z")
	p.shape(cream, "50 46 L 17 46 L 17 94 L 50 94 |")
	p.shape(red, "50 6 L 3 50 L 50 50 |")
	p.shape(blue, "50 62 Q 38 62 38 74 L 38 94 L 50 94 |")
}

func sailboat(p painter) {
	p.shape(red, "44 20 L 44 64 L 10 64 Z")
	p.shape(paleBlue, "53 3 Q 84 28 88 64 L 53 64 Z")
	p.shape(navy, "50 73 L 4 73 Q 10 90 24 94 L 50 94 |")
}

func rocket(p painter) {
	p.turned(-40, func() {
		p.shape(gold, "50 78 L 40 78 Q 38 94 50 107 |")
		p.bothSides(func(p painter) { p.shape(red, "36 48 Q 14 62 18 88 L 38 74 Z") })
		p.shape(grey.Tint(35), "50 -7 C 26 16 28 52 36 78 L 50 78 |")
		p.shape(red, "50 -7 Q 39 4 35 19 L 50 19 |")
		p.disc(blue, 50, 40, 9)
	})
}

func gift(p painter) {
	p.shape(blue, "50 46 L 13 46 L 13 95 L 50 95 |")
	p.shape(blue, "50 31 L 6 31 L 6 49 L 50 49 |")
	p.shape(yellow, "50 31 L 42 31 L 42 95 L 50 95 |")
	p.bothSides(func(p painter) { p.shape(yellow, "50 30 C 40 -8 2 12 28 28 Z") })
}

func hourglass(p painter) {
	p.shape(paleBlue.Tint(60), "50 10 L 24 10 C 22 38 44 42 44 50 C 44 58 22 62 24 90 L 50 90 |")
	p.patch(orange, "50 28 L 32 28 Q 38 38 50 48 |")
	p.patch(orange, "50 64 L 28 82 L 28 88 L 50 88 |")
	p.line(brown, 11, "19 8 L 81 8")
	p.line(brown, 11, "19 92 L 81 92")
}

func balloon(p painter) {
	p.line(brown, 3, "39 68 L 42 86 L 58 86 L 61 68")
	p.shape(orange, "50 3 C 12 3 2 40 38 71 L 50 71 |")
	p.shape(yellow, "50 3 C 32 8 34 46 45 71 L 50 71 |")
	p.shape(brown, "50 84 L 39 84 L 41 97 L 50 97 |")
}

func die(p painter) {
	p.turned(12, func() {
		p.shape(blue, "50 11 L 26 11 Q 11 11 11 26 L 11 74 Q 11 89 26 89 L 50 89 |")
		p.dots(white, 9, 30, 30, 70, 30, 50, 50, 30, 70, 70, 70)
	})
}
