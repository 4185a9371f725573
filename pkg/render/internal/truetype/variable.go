package truetype

// Variable reports whether the font has axes of variation, and the weight of its
// default outlines, which are the only ones that a subset keeps. The weight is
// from 1 to 1000, or 0 if it is not one of the axes.
func (f *Font) Variable() (weight int, ok bool) {
	fvar, ok := readTables(f.ttf)["fvar"]
	return defaultWeight(fvar), ok
}

func defaultWeight(fvar []byte) int {
	const headerSize, axisSize = 16, 20
	if len(fvar) < headerSize {
		return 0
	}
	axes := fvar[min(uint16At(fvar, 4), len(fvar)):]
	for i := range min(uint16At(fvar, 8), len(axes)/axisSize) {
		if axis := axes[i*axisSize:]; string(axis[:4]) == "wght" {
			return min(uint16At(axis, 8), 1000) // the whole part of a fixed-point number
		}
	}
	return 0
}
