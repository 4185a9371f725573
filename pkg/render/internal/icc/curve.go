package icc

import "math"

// srgbMidtone is the [midtone] of sRGB.
const srgbMidtone = 0.214

const curveHeaderSize = 12

// midtone returns the share of full light that a tone curve gives to a sample of
// one half. It reports false for a tag that is no sound curve.
func midtone(tag []byte) (light float64, ok bool) {
	if len(tag) < curveHeaderSize {
		return 0, false
	}
	switch string(tag[:4]) {
	case "curv":
		return tableMidtone(slice(tag, curveHeaderSize, 2*uint32At(tag, 8)))
	case "para":
		return formulaMidtone(uint16At(tag, 8), tag[curveHeaderSize:])
	}
	return 0, false
}

func tableMidtone(table []byte) (light float64, ok bool) {
	switch points := len(table) / 2; points {
	case 0: // a straight line
		return 0.5, table != nil
	case 1: // a gamma
		return math.Pow(0.5, float64(uint16At(table, 0))/0x100), true
	default:
		below, above := (points-1)/2, points/2
		return float64(uint16At(table, 2*below)+uint16At(table, 2*above)) / 2 / 0xFFFF, true
	}
}

// formulaMidtone works out one of the five parametric curves, whose parameters
// have the names that the specification gives them.
func formulaMidtone(formula int, data []byte) (light float64, ok bool) {
	counts := [...]int{1, 3, 4, 5, 7}
	if formula >= len(counts) || len(data) < 4*counts[formula] {
		return 0, false
	}
	p := [7]float64{1: 1}
	for i := range counts[formula] {
		p[i] = fixedAt(data, 4*i)
	}
	const x = 0.5
	g, a, b, c, d, e, f := p[0], p[1], p[2], p[3], p[4], p[5], p[6]
	switch power := math.Pow(max(a*x+b, 0), g); {
	case formula == 2:
		return power + c, true
	case x < d:
		return c*x + f, true
	default:
		return power + e, true
	}
}
