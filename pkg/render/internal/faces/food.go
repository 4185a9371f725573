package faces

func apple(p painter) {
	p.line(brown, 6, "50 32 Q 50 16 42 7")
	p.shape(red, "50 30 C 26 14 4 30 8 57 C 11 80 28 99 42 94 Q 47 92 50 92 |")
	p.shape(green, "53 21 Q 58 0 82 5 Q 77 26 53 21")
	p.shine(red, "22 56 Q 20 42 30 38")
}

func pear(p painter) {
	p.line(brown, 6, "50 20 Q 50 8 60 4")
	p.shape(lime, "50 16 C 34 16 36 36 28 48 C 8 72 20 96 50 96 |")
	p.shape(darkGreen, "50 15 Q 36 -2 16 9 Q 30 26 50 15")
	p.shine(lime, "31 74 Q 30 64 37 56")
}

func cherries(p painter) {
	p.line(darkGreen, 6, "25 56 Q 34 26 58 8 Q 62 34 74 58")
	p.shape(green, "58 9 Q 80 0 94 24 Q 70 32 58 9")
	p.disc(red, 25, 69, 21)
	p.disc(red, 75, 75, 21)
	p.dots(palePink, 5, 18, 63, 68, 69)
}

func grapes(p painter) {
	p.line(brown, 6, "50 26 Q 48 12 40 4")
	p.shape(green, "51 19 Q 60 -2 86 8 Q 74 28 51 19")
	for _, at := range [][2]int{{50, 83}, {36, 61}, {64, 61}, {22, 38}, {78, 38}, {50, 38}} {
		p.disc(purple, at[0], at[1], 14)
		p.dots(purple.Tint(30), 4, at[0]-4, at[1]-4)
	}
}

func banana(p painter) {
	p.shape(yellow, "72 6 L 85 6 L 85 20 C 108 62 66 108 12 84 L 5 72 C 44 74 72 56 72 20 Z")
	p.line(gold, 5, "80 36 C 78 64 56 80 30 81")
	p.line(brown, 8, "73 7 L 84 7")
	p.line(brown, 7, "6 73 L 11 83")
}

func strawberry(p painter) {
	p.shape(red, "50 22 C 22 14 6 32 15 56 C 22 76 40 97 50 97 |")
	p.shape(green, "50 4 L 45 4 L 45 14 L 20 12 L 32 23 L 24 35 L 42 30 L 50 42 |")
	p.dots(yellow, 3, 28, 50, 50, 54, 72, 50, 38, 67, 62, 67, 50, 81)
}

func watermelon(p painter) {
	p.turned(20, func() {
		p.shape(green, "50 32 L 3 32 C 3 60 24 82 50 82 |")
		p.patch(cream, "50 34 L 13 34 C 14 56 30 72 50 72 |")
		p.patch(red, "50 34 L 17 34 C 18 53 32 68 50 68 |")
		p.dots(black, 4, 32, 44, 50, 55, 68, 44)
	})
}

func carrot(p painter) {
	p.turned(-40, func() {
		p.rods(green, 7, "50 26 L 50 0", "48 24 L 34 7", "52 24 L 66 7")
		p.shape(orange, "50 22 C 36 22 29 28 31 42 Q 36 78 46 104 Q 48 108 50 108 |")
		p.line(darker(orange), 4, "33 46 L 47 46")
		p.line(darker(orange), 4, "64 62 L 52 62")
		p.line(darker(orange), 4, "39 78 L 48 78")
	})
}

func mushroom(p painter) {
	p.shape(cream, "50 52 L 37 52 L 31 86 Q 31 95 50 95 |")
	p.shape(red, "50 7 C 22 7 4 30 4 49 Q 4 60 50 60 |")
	p.dots(white, 9, 50, 26)
	p.dots(white, 7, 23, 41, 77, 41)
}

func iceCream(p painter) {
	p.shape(tan, "50 50 L 26 50 L 50 98 |")
	p.line(darker(tan), 3, "35 64 L 56 83")
	p.line(darker(tan), 3, "65 64 L 44 83")
	p.shape(palePink, "50 12 C 32 12 23 24 24 38 C 12 46 22 62 36 53 Q 42 60 50 60 |")
	p.disc(red, 50, 11, 8)
}

func sweet(p painter) {
	p.turned(35, func() {
		p.bothSides(func(p painter) { p.shape(teal, "32 50 L 4 30 Q 8 42 -2 50 Q 8 58 4 70 Z") })
		p.disc(teal, 50, 50, 24)
		p.line(white, 6, "48 33 Q 36 44 38 60")
		p.line(white, 6, "62 40 Q 50 52 52 67")
	})
}

func cup(p painter) {
	p.rods(blue, 5, "72 48 C 100 42 98 76 66 74")
	p.shape(blue, "10 38 L 74 38 C 76 70 66 88 42 88 C 18 88 8 70 10 38")
	p.rods(paleBlue, 3, "8 92 L 78 92")
	p.line(brown, 5, "31 28 C 20 18 40 16 31 5")
	p.line(brown, 5, "53 28 C 42 18 62 16 53 5")
	p.shine(blue, "22 50 Q 22 66 30 73")
}
