package problem

// A Warning tells of something that was skipped or assumed, and did not stop
// the work.
type Warning struct {
	// Option is empty if the warning concerns no single option.
	Option Option
	// Place is where in a user's file it applies, such as "words.txt:7". It may
	// be empty.
	Place string
	Cause error
}

func (w Warning) String() string { return Plain.Warning(w) }

// Warnings collects warnings in the order in which they arise.
type Warnings []Warning

// Add appends a warning whose cause is formatted as by [Errorf].
func (w *Warnings) Add(option Option, place, format string, args ...any) {
	*w = append(*w, Warning{option, place, Errorf(format, args...)})
}
