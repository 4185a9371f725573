package render

import "fmt"

// Warnings reports how f may print otherwise than its user expects: a symbol font
// may draw a digit as a star, and a variable font prints in its default style
// alone, which for some is Thin.
func (f *Font) Warnings() (warnings []error) {
	if f.file.Symbolic() {
		warnings = append(warnings, fmt.Errorf("%s calls itself a symbol font, so its letters and digits may print as other signs; use another font, or look at a proof", f.file.Name()))
	}
	if weight, variable := f.file.Variable(); variable {
		style := "its default style"
		if weight > 0 {
			style = fmt.Sprintf("its default weight, %d (400 is regular and 700 bold)", weight)
		}
		warnings = append(warnings, fmt.Errorf("%s is a variable font, and prints only in %s; for another, use one of the family's static .ttf files", f.file.Name(), style))
	}
	return warnings
}
