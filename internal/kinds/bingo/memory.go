package bingo

import (
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/render"
)

var _ orders.Sizer = (*plan)(nil)

// MemoryBytes implements [orders.Sizer]. It changes when the first PDF decodes a picture.
func (p *plan) MemoryBytes() int {
	const layoutBytes = 4 << 10
	return layoutBytes + len(p.supplied) + p.design.memory().Held
}

// JobBytes implements [catalogue.JobSizer].
func (p *plan) JobBytes() (making, rendering, finishing int) {
	// A PDF is held as its pages, as a file and as a message.
	const copies, itemPerCard, pdfPerCard, pdfPerPiece, packingPerFile = 3, 64, 300, 700, 1 << 10
	cards, design := min(p.cardsPerBatch(), p.cardCount()), p.design.memory()
	pages := pdfPerCard*cards + pdfPerPiece*cards/p.CardsPerPiece()
	// Cutting a font down copies it, and the file and the message each hold the pictures.
	rendering = copies*pages + design.Decoding + 2*(design.InPDF+p.design.fontBytes)
	return copies * itemPerCard * cards, rendering, copies * packingPerFile * p.batches()
}

// memory returns what the files take together. They are decoded one after another.
func (d *design) memory() render.Memory {
	total := render.Memory{Held: d.fontBytes}
	if d.font != nil {
		const widthsAndSubsets = 64 << 10
		total.Held += widthsAndSubsets
	}
	add := func(m render.Memory) {
		total = render.Memory{Held: total.Held + m.Held, Decoding: max(total.Decoding, m.Decoding), InPDF: total.InPDF + m.InPDF}
	}
	if d.logo != nil {
		add(d.logo.Memory())
	}
	for _, artwork := range d.distinctArtwork {
		add(artwork.Memory())
	}
	return total
}
