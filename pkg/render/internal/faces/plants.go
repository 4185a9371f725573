package faces

func clover(p painter) {
	p.rods(green, 4, "50 50 Q 48 80 60 95")
	p.around(3, func() { p.shape(green, "50 50 C 38 40 23 28 28 13 C 32 2 46 3 50 14 |") })
	p.around(3, func() { p.line(lime, 4, "50 40 L 50 26") })
}

func leaf(p painter) {
	p.shape(lime, "18 80 C 0 36 40 8 92 6 C 96 56 68 96 18 80")
	p.line(darkGreen, 5, "6 95 Q 36 56 72 27")
	p.line(darkGreen, 4, "36 38 L 37 59 L 60 63")
}

func pine(p painter) {
	p.shape(brown, "50 78 L 42 78 L 42 97 L 50 97 |")
	p.shape(darkGreen, "50 34 L 8 81 L 50 83 |")
	p.shape(darkGreen, "50 16 L 17 58 L 50 60 |")
	p.shape(green, "50 3 L 27 35 L 50 37 |")
}

func cactus(p painter) {
	p.rods(lime, 10, "16 28 L 16 42 Q 16 56 44 56", "84 18 L 84 32 Q 84 46 56 46")
	p.shape(lime, "50 3 Q 36 3 36 18 L 36 76 L 50 76 |")
	p.line(green, 4, "50 16 L 50 64")
	p.shape(orange, "50 74 L 24 74 L 31 97 L 50 97 |")
}

func tulip(p painter) {
	p.line(darkGreen, 7, "50 50 L 50 95")
	p.bothSides(func(p painter) { p.shape(green, "48 96 Q 16 94 10 62 Q 42 66 48 96") })
	p.shape(pink, "50 3 L 38 21 L 22 7 C 16 40 28 58 50 58 |")
	p.shine(pink, "33 31 Q 34 42 41 46")
}

func daisy(p painter) {
	p.around(5, func() { p.shape(palePink, "50 46 C 28 36 26 3 50 3 |") })
	p.disc(gold, 50, 50, 14)
}
