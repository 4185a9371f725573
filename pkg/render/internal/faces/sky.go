package faces

func sun(p painter) {
	p.around(8, func() { p.shape(orange, "50 2 L 40 20 L 50 20 |") })
	p.disc(yellow, 50, 50, 24)
	p.dots(brown, 3, 42, 45, 58, 45)
	p.line(brown, 4, "41 57 Q 50 65 59 57")
}

func moon(p painter) {
	p.shape(navy.Tint(70), "52 5 C 26 5 6 26 6 51 C 6 76 27 95 52 95 C 70 95 86 85 93 69 C 52 84 22 40 52 5")
	p.shine(navy, "19 46 Q 18 64 30 74")
	p.shape(yellow, "76 14 Q 78 28 92 30 Q 78 32 76 46 Q 74 32 60 30 Q 74 28 76 14")
}

func star(p painter) {
	p.shape(gold, "50 5 L 36 35 L 3 39 L 27 62 L 21 94 L 50 78 |")
	p.patch(yellow, "50 26 L 43 44 L 24 46 L 38 59 L 35 76 L 50 67 |")
}

func cloud(p painter) {
	p.shape(paleBlue, "24 80 C -2 80 -4 46 21 44 C 18 14 60 6 68 36 C 104 30 106 80 76 80 Z")
	p.line(white, 6, "33 42 Q 35 30 47 30")
}

func lightning(p painter) {
	p.shape(yellow, "42 3 L 78 3 L 59 36 L 85 36 L 31 97 L 43 56 L 18 56 Z")
	p.line(white, 5, "48 13 L 35 42")
}

func flame(p painter) {
	p.shape(red, "50 97 C 14 97 4 64 22 34 Q 25 46 33 48 Q 30 20 54 3 Q 54 26 68 40 Q 75 34 76 25 C 98 58 88 97 50 97")
	p.patch(orange, "50 93 C 24 93 22 72 28 60 Q 36 64 41 60 Q 40 42 49 32 C 56 52 76 56 74 74 Q 72 93 50 93")
	p.patch(yellow, "50 60 C 38 72 32 93 50 93 |")
}

func snowflake(p painter) {
	p.around(6, func() {
		p.line(blue, 8, "50 50 L 50 5")
		p.line(blue, 7, "37 14 L 50 26 L 63 14")
	})
	p.dots(blue, 13, 50, 50)
	p.dots(white, 6, 50, 50)
}

func rainbow(p painter) {
	p.shape(red, "50 14 C 22 14 3 38 3 80 L 37 80 C 37 66 43 57 50 57 |")
	p.patch(yellow, "50 26 C 29 26 13 46 13 78 L 35 78 C 35 64 42 55 50 55 |")
	p.patch(green, "50 36 C 35 36 21 52 21 78 L 35 78 C 35 64 42 55 50 55 |")
	p.patch(navy, "50 46 C 40 46 28 58 28 78 L 36 78 C 36 65 42 56 50 56 |")
}

func planet(p painter) {
	p.turned(25, func() {
		p.disc(purple, 50, 50, 32)
		p.rods(gold, 5, "17 39 C -22 56 14 65 50 65 C 86 65 122 56 83 39")
		p.shine(purple, "32 42 Q 36 31 47 29")
	})
}
