package faces

func fish(p painter) {
	p.shape(navy.Tint(75), "68 50 L 96 26 Q 88 50 96 74 Z")
	p.shape(navy.Tint(75), "30 30 Q 42 8 62 14 L 58 36 Z")
	p.shape(teal, "3 52 C 18 16 62 18 78 50 C 62 86 18 86 3 52")
	p.line(darker(teal), 4, "38 37 Q 48 52 38 66")
	p.dots(white, 8, 24, 46)
	p.dots(black, 4, 23, 46)
}

func butterfly(p painter) {
	p.bothSides(func(p painter) {
		p.line(black, 3, "49 30 Q 46 14 38 8")
		p.shape(purple.Tint(70), "48 54 C 14 44 4 82 22 90 C 36 95 46 78 48 54")
		p.shape(pink, "48 50 C 38 16 4 6 4 28 C 4 50 22 60 48 50")
		p.dots(yellow, 7, 21, 35)
		p.dots(white, 5, 28, 73)
	})
	p.line(black, 10, "50 32 L 50 74")
}

func cat(p painter) {
	p.shape(orange, "50 25 Q 42 25 36 27 L 12 7 L 11 44 C 0 74 22 92 50 92 |")
	p.patch(cream, "50 60 C 26 60 26 88 50 88 |")
	p.bothSides(func(p painter) {
		p.patch(palePink, "18 20 L 29 30 L 18 38 Z")
		p.dots(black, 6, 32, 54)
		p.line(black, 3, "50 70 Q 46 80 39 76")
		p.line(black, 3, "22 68 L 2 66")
		p.line(black, 3, "23 75 L 5 82")
	})
	p.patch(black, "50 64 L 43 64 L 50 72 |")
}

func duck(p painter) {
	p.shape(orange, "22 24 L 2 31 Q 8 42 24 39 Z")
	p.shape(yellow, "27 48 C 8 34 18 8 38 8 C 58 8 66 32 53 48 Q 76 56 94 38 C 102 74 82 92 50 92 C 14 92 6 64 27 48")
	p.line(darker(yellow), 4, "42 66 Q 58 86 76 64")
	p.dots(black, 4, 34, 26)
}

func ladybird(p painter) {
	p.bothSides(func(p painter) {
		p.line(black, 4, "44 18 L 34 4")
		p.line(black, 5, "22 44 L 6 34")
		p.line(black, 5, "18 62 L 3 62")
		p.line(black, 5, "24 80 L 10 92")
	})
	p.dots(black, 18, 50, 28)
	p.disc(red, 50, 62, 34)
	p.line(black, 4, "50 28 L 50 95")
	p.dots(black, 7, 34, 52, 66, 52, 35, 75, 65, 75)
}

func paw(p painter) {
	p.shape(brown, "50 48 C 36 48 34 62 24 70 C 12 84 26 98 42 91 Q 47 89 50 89 |")
	p.bothSides(func(p painter) {
		p.disc(brown, 14, 47, 11)
		p.disc(brown, 35, 21, 12)
	})
}
