package sheets

import (
	"errors"
	"slices"

	"github.com/tirada/tirada/pkg/render"
)

// fittedArtwork has a run's artwork, fitted to its pieces.
type fittedArtwork struct {
	front, cover, back render.FittedArtwork
	warnings           []*SettingError
}

// breaksPDFX reports whether the artwork costs the files their PDF/X label.
func (f *fittedArtwork) breaksPDFX() bool {
	return slices.ContainsFunc(f.warnings, func(w *SettingError) bool { return errors.Is(w, render.ErrNotPDFX) })
}

// checkCardArea refuses what would leave artwork at odds with its piece.
func (p *Printer) checkCardArea() error {
	r, piece := &p.run, p.run.Paper
	if r.imposed() {
		piece = r.CutSize
	}
	switch area := render.Rect(r.CardArea); {
	case r.hasAnyArtwork() && piece == (render.Paper{}):
		return settingErrorf("cut-size", "artwork is made for one size of piece; give that size, such as A5 or 105x297mm")
	case r.hasArtwork() && (area.X < 0 || area.Y < 0 || area.Right() > piece.Width || area.Bottom() > piece.Height):
		return settingErrorf("card-area", "it reaches %v from the left and %v from the top, and a piece is %v × %v; move it or make it smaller",
			area.Right(), area.Bottom(), piece.Width, piece.Height)
	}
	return nil
}

func (p *Printer) fitArtwork() error {
	r := &p.run
	for _, side := range []struct {
		setting string
		wanted  bool
		artwork *render.Artwork
		fitted  *render.FittedArtwork
	}{
		{"artwork", r.hasArtwork(), r.Artwork, &p.artwork.front},
		{"cover", r.HasCover, r.Cover, &p.artwork.cover},
		{"back", r.HasBack, r.Back, &p.artwork.back},
	} {
		switch {
		case side.wanted != (side.artwork != nil):
			return &SettingError{side.setting, errors.New("the design and the run disagree on whether there is any")}
		case !side.wanted:
			continue
		}
		fitted, warnings, err := p.fitToPiece(side.artwork)
		if err != nil {
			return &SettingError{side.setting, err}
		}
		*side.fitted = fitted
		for _, cause := range warnings {
			p.artwork.warnings = append(p.artwork.warnings, &SettingError{side.setting, cause})
		}
	}
	return nil
}

// fitToPiece demands the bleed that the design asks for. A piece that is cut out
// of its sheet should have some in any case, but there a lack is only a warning.
func (p *Printer) fitToPiece(artwork *render.Artwork) (fitted render.FittedArtwork, warnings []error, err error) {
	size := p.imposition.layout.size
	if fitted, err = artwork.Fit(size, p.run.Bleed); err != nil {
		return fitted, nil, err
	}
	warnings = fitted.Warnings(p.run.Condition)
	if p.run.imposed() {
		if _, err := artwork.Fit(size, 2*mm); err != nil {
			warnings = append(warnings, errors.New("it has under 2 mm of bleed, so a cut could leave a white edge; export it with 3 mm"))
		}
	}
	return fitted, warnings, nil
}
