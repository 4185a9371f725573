package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// sizeTolerance is how far artwork may be from its size. Programs round A4 to
	// whole points or pixels, and a guillotine is no more exact.
	sizeTolerance = 7 * Millimetre / 10
	// bleedTolerance lets 3 mm pass for an eighth of an inch.
	bleedTolerance = 3 * Millimetre / 10
)

// A FittedArtwork is artwork that is known to fit a piece, for [Canvas.Artwork].
type FittedArtwork struct {
	artwork *Artwork
	piece   Paper
	// extent is where the whole artwork lies, from the piece's top left corner.
	extent Rect
}

// Fit places artwork on a piece of a trimmed size that is to have a bleed. If it
// is the wrong size, the wrong way round or has too little bleed, the error says
// so and gives the size that would do.
//
// A PDF is never scaled. It is placed by its trim box, or centred if it has none.
// A picture is scaled to the piece, and its proportions tell how much of it is bleed.
func (a *Artwork) Fit(piece Paper, bleed Length) (FittedArtwork, error) {
	if piece.Width <= 0 || piece.Height <= 0 {
		return FittedArtwork{}, fmt.Errorf("a piece of %s has no room for artwork", dimensions(piece))
	}
	wanted := a.source.sizeFor(piece, bleed)
	extent, err := a.source.place(piece, bleed)
	if err != nil {
		if _, turnedErr := a.source.place(Paper{piece.Height, piece.Width}, bleed); turnedErr == nil {
			return FittedArtwork{}, fmt.Errorf("%w, so it is the wrong way round; turn it, and export it %s", err, wanted)
		}
		return FittedArtwork{}, fmt.Errorf("%w; export it %s", err, wanted)
	}
	f := FittedArtwork{a, piece, extent}
	if has := f.bleed(); has < bleed-bleedTolerance {
		amount := "only " + has.String() + " of"
		if has < bleedTolerance {
			amount = "no"
		}
		return FittedArtwork{}, fmt.Errorf("it has %s bleed and %v is needed, or a cut could leave a white edge; export it %s, or print with less bleed",
			amount, bleed, wanted)
	}
	return f, nil
}

// bleed returns how far the artwork runs past the piece, where that is least.
func (f FittedArtwork) bleed() Length {
	return max(0, min(-f.extent.X, -f.extent.Y, f.extent.Right()-f.piece.Width, f.extent.Bottom()-f.piece.Height))
}

// Warnings reports how the artwork breaks PDF/X-1a, what of it does not print, and
// how it will print badly under a condition. Each says what to do.
func (f FittedArtwork) Warnings(condition Condition) []error {
	press, err := condition.lookUp()
	if err != nil {
		return []error{err}
	}
	if f.artwork == nil {
		return nil
	}
	return slices.DeleteFunc(f.artwork.source.warnings(f, press), func(err error) bool { return err == nil })
}

// ErrNotPDFX is wrapped by each of [FittedArtwork.Warnings] that costs a file its label.
var ErrNotPDFX = errors.New("the files are not labelled PDF/X")

// notPDFX returns the warning for something that PDF/X-1a forbids.
func notPDFX(what, cure string) error {
	return fmt.Errorf("it has %s, which PDF/X-1a forbids, so %w; %s", what, ErrNotPDFX, cure)
}

// evenMargin reports whether size is a piece with the same margin, of up to
// [MaxBleed], on every side.
func evenMargin(size, piece Paper) (margin Length, ok bool) {
	across, down := size.Width-piece.Width, size.Height-piece.Height
	ok = abs(across-down) <= sizeTolerance && min(across, down) >= -sizeTolerance && max(across, down) <= 2*MaxBleed+sizeTolerance
	return max(0, (across+down)/4), ok
}

func withBleed(piece Paper, bleed Length) Paper {
	return Paper{piece.Width + 2*bleed, piece.Height + 2*bleed}
}

func abs(l Length) Length { return max(l, -l) }

// dimensions returns a size for a message, such as "210 × 297 mm".
func dimensions(p Paper) string {
	return strings.TrimSuffix(p.Width.String(), " mm") + " × " + p.Height.String()
}
