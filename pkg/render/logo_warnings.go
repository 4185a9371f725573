package render

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

// leastPPI is the resolution below which a picture looks coarse.
const leastPPI = 150

// Warnings reports how the logo will print badly when it is fitted to box: it is
// invisible on white, has under 150 pixels to the inch, has a colour profile that
// is not applied, or has more ink than the condition allows. Each says what was
// measured and what to do.
func (l *Logo) Warnings(box Rect, condition Condition) []error {
	press, err := condition.lookUp()
	if err != nil {
		return []error{err}
	}
	pixels, err := l.pixels()
	if err != nil {
		return []error{err}
	}
	all := []error{pixels.checkVisible(l.isBlackOnly()), l.checkResolution(l.Fit(box)), pixels.profile.check(press)}
	if !l.isBlackOnly() {
		all = append(all, checkTotalInk(peakTotalInk(pixels.inks), press))
	}
	return slices.DeleteFunc(all, func(err error) bool { return err == nil })
}

func (l *logoPixels) checkVisible(blackOnly bool) error {
	if fault := l.faintness(colourInk); fault != "" {
		return errors.New(fault + "; use the version of the logo that is made for light backgrounds")
	}
	if !blackOnly {
		return nil
	}
	if fault := l.faintness(greyInk); fault != "" {
		return errors.New("in grey, " + fault + "; ask for the logo in colour, or use a darker one")
	}
	return nil
}

// faintness says how the logo fails to show on white paper, or returns "".
func (l *logoPixels) faintness(measure pixelMeasure) string {
	const oneIn, mostLostPercent = 1000, 10
	switch tint := peak(l.inks, measure, oneIn); {
	case tint == 0:
		return "it prints nothing, since it is all white or transparent"
	case tint < faintTint:
		return fmt.Sprintf("it is almost invisible on white paper: its darkest part is a tint of %d%%, and under %d%% is hard to see", tint, faintTint)
	}
	if lost := lostShare(l.inks, l.opaque, measure); lost > mostLostPercent {
		return fmt.Sprintf("%d%% of its artwork is invisible on white paper: it is white, or nearly, on a transparent ground", lost)
	}
	return ""
}

func (l *Logo) checkResolution(printed Rect) error {
	// The longer side is measured, since it suffers less from rounding.
	pixels, side := Length(max(l.width, l.height)), max(printed.W, printed.H, 1)
	ppi := (pixels*Inch + side/2) / side
	if ppi >= leastPPI {
		return nil
	}
	needed := func(side Length) Length { return (leastPPI*side + Inch - 1) / Inch }
	cure := fmt.Sprintf("use a picture of at least %d × %d pixels, or twice that for sharp edges", needed(printed.W), needed(printed.H))
	switch {
	case needed(side) > maxLogoSide:
		cure = fmt.Sprintf("a logo keeps at most %d pixels a side, so only a smaller design would help", maxLogoSide)
	case 2*needed(side) > maxLogoSide:
		cure = fmt.Sprintf("use a picture with %d to %d pixels on its longer side, since a larger one is reduced", needed(side), maxLogoSide)
	}
	return fmt.Errorf("it prints at %d ppi, and under %d looks coarse: its %d × %d pixels cover %.0f × %.0f mm; %s",
		ppi, leastPPI, l.width, l.height, float64(printed.W)/float64(Millimetre), float64(printed.H)/float64(Millimetre), cure)
}

// peakTotalInk returns the percentage of ink in a picture's darkest parts.
func peakTotalInk(inks *image.CMYK) int {
	const oneIn = 200
	return peak(inks, totalInk, oneIn)
}

func checkTotalInk(total int, press knownCondition) error {
	// A JPEG that was separated right up to the limit comes back a little over it.
	const noise = 3
	if total > press.inkLimit+noise {
		return fmt.Errorf("its darkest parts have %d%% of ink, and the ink limit of %s is %d%%, so they may smear; convert it to %s in an image editor, or save it as RGB",
			total, press.name(), press.inkLimit, press.profile)
	}
	return nil
}
