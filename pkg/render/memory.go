package render

// Memory estimates how many bytes a [Logo] or an [Artwork] takes at present.
type Memory struct {
	// Held is what it keeps alive, with its file.
	Held int
	// Decoding is what it needs for a moment when it is next drawn in a PDF.
	Decoding int
	// InPDF is what it adds to each PDF. Before decoding, that is an upper bound.
	InPDF int
}
