package render

import "fmt"

// Warnings reports how f may print otherwise than its user expects: a variable
// font prints in its default style alone, which for some is Thin.
func (f *Font) Warnings() []error {
	weight, variable := f.file.Variable()
	if !variable {
		return nil
	}
	style := "its default style"
	if weight > 0 {
		style = fmt.Sprintf("its default weight, %d (400 is regular and 700 bold)", weight)
	}
	return []error{fmt.Errorf("%s is a variable font, and prints only in %s; for another, use one of the family's static .ttf files", f.file.Name(), style)}
}
