package render

import (
	"errors"
	"fmt"
	"slices"
)

// Warnings reports how the logo will print badly when it is fitted to box: it is
// invisible on white, has under 150 pixels to the inch, has a colour profile that
// is not applied, or has more ink than the condition allows. Each says what was
// measured and what to do.
func (l *Logo) Warnings(box Rect, condition Condition) []error {
	press, err := condition.lookUp()
	if err != nil {
		return []error{err}
	}
	all := []error{l.checkVisible(), l.checkResolution(l.Fit(box)), l.checkProfile(press), l.checkInk(press)}
	return slices.DeleteFunc(all, func(err error) bool { return err == nil })
}

func (l *Logo) checkVisible() error {
	if fault := l.faintness(colourInk); fault != "" {
		return errors.New(fault + "; use the version of the logo that is made for light backgrounds")
	}
	if !l.isBlackOnly() {
		return nil
	}
	if fault := l.faintness(greyInk); fault != "" {
		return errors.New("in grey, " + fault + "; ask for the logo in colour, or use a darker one")
	}
	return nil
}

// faintness says how the logo fails to show on white paper, or returns "".
func (l *Logo) faintness(measure pixelMeasure) string {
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
	const least = 150
	// The longer side is measured, since it suffers less from rounding.
	pixels, side := Length(max(l.width, l.height)), max(printed.W, printed.H, 1)
	ppi := (pixels*Inch + side/2) / side
	if ppi >= least {
		return nil
	}
	needed := func(side Length) Length { return (least*side + Inch - 1) / Inch }
	cure := fmt.Sprintf("use a picture of at least %d × %d pixels, or twice that for sharp edges", needed(printed.W), needed(printed.H))
	switch {
	case needed(side) > maxLogoSide:
		cure = fmt.Sprintf("a logo keeps at most %d pixels a side, so only a smaller design would help", maxLogoSide)
	case 2*needed(side) > maxLogoSide:
		cure = fmt.Sprintf("use a picture with %d to %d pixels on its longer side, since a larger one is reduced", needed(side), maxLogoSide)
	}
	return fmt.Errorf("it prints at %d ppi, and under %d looks coarse: its %d × %d pixels cover %.0f × %.0f mm; %s",
		ppi, least, l.width, l.height, float64(printed.W)/float64(Millimetre), float64(printed.H)/float64(Millimetre), cure)
}

func (l *Logo) checkProfile(press knownCondition) error {
	const cure = "convert the picture to sRGB in an image editor"
	switch p := l.profile; {
	case l.profileErr != nil:
		return fmt.Errorf("its ICC profile cannot be read (%w), so its colours may print wrongly; %s", l.profileErr, cure)
	case p == nil || p.LikeSRGB || p.CMYK && press.hasProfile(p.Name):
		return nil
	case p.CMYK:
		return fmt.Errorf("it has the CMYK ICC profile %q, and its inks are not converted for %s, so its colours may shift; convert it to %s or to sRGB in an image editor",
			p.Name, press.name(), press.profile)
	default:
		return fmt.Errorf("it has the ICC profile %q and is printed as if it were sRGB, so its colours and greys will shift; %s", p.Name, cure)
	}
}

func (l *Logo) checkInk(press knownCondition) error {
	// A JPEG that was separated right up to the limit comes back a little over it.
	const oneIn, noise = 200, 3
	if l.isBlackOnly() {
		return nil
	}
	if total := peak(l.inks, totalInk, oneIn); total > press.inkLimit+noise {
		return fmt.Errorf("its darkest parts have %d%% of ink, and the ink limit of %s is %d%%, so they may smear; convert it to %s in an image editor, or save it as RGB",
			total, press.name(), press.inkLimit, press.profile)
	}
	return nil
}
