package render

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
	"github.com/tirada/tirada/pkg/render/internal/pdfimport"
)

// MaxArtworkBytes is the size of the largest file that [ParseArtwork] accepts.
const MaxArtworkBytes = 64 << 20

// An Artwork is a customer's design for a whole piece of paper: a page of a PDF,
// or a picture. A document stores it once, however often it is placed.
type Artwork struct {
	source artworkSource
	digest [sha256.Size]byte
}

// An artworkSource is what differs between a page and a picture.
type artworkSource interface {
	// place returns where the whole of it lies, from the top left of a trimmed
	// piece, or why it is not for that piece. bleed is what the piece is to have.
	place(piece Paper, bleed Length) (Rect, error)
	// sizeFor says what to make for a piece with a bleed, to follow "export it".
	sizeFor(piece Paper, bleed Length) string
	// warnings may hold nils.
	warnings(f FittedArtwork, press knownCondition) []error
	objects() (pdf.Artwork, error)
	memory() Memory
}

// ParseArtwork reads a PDF of one page, or a PNG or JPEG of up to 50 megapixels,
// or 25 with 16 bits to a sample. The caller must not change file afterwards.
//
// A PDF's page and a JPEG are printed as they are, and so may break PDF/X-1a. A
// PNG is converted to CMYK as a logo is, and keeps all its pixels.
func ParseArtwork(file []byte) (*Artwork, error) {
	return newArtwork(file, parsedArtwork.get, parsePicture)
}

// OpenArtwork is [ParseArtwork] for artwork that may never be drawn. Of a picture
// it reads only the header. So damage to a PNG's pixels fails the first document
// that draws it, and a JPEG is neither checked nor has its ink measured.
func OpenArtwork(file []byte) (*Artwork, error) {
	return newArtwork(file, parsedArtwork.peek, openPictureArtwork)
}

var parsedArtwork parseCache[artworkSource]

func newArtwork(
	file []byte,
	cached func([sha256.Size]byte, func() (artworkSource, error)) (artworkSource, error),
	readPicture func([]byte) (*picture, error),
) (*Artwork, error) {
	if len(file) > MaxArtworkBytes {
		return nil, fmt.Errorf("the artwork is larger than %d MiB; export it with its pictures at 300 ppi and compressed as JPEG", MaxArtworkBytes>>20)
	}
	digest := sha256.Sum256(file)
	source, err := cached(digest, func() (artworkSource, error) {
		switch {
		case isPNG(file) || isJPEG(file):
			return readPicture(file)
		case pdfimport.IsPDF(file):
			return parsePage(file)
		}
		return nil, errors.New("the file is not a PDF, PNG or JPEG; export the design as one of those")
	})
	if err != nil {
		return nil, err
	}
	return &Artwork{source, digest}, nil
}

// Memory returns what the artwork takes. A PNG may add several times the size of
// its file to a PDF.
func (a *Artwork) Memory() Memory { return a.source.memory() }

// Artwork draws artwork on the piece whose trimmed top left corner is at a point.
// Only what lies in clip shows: usually the piece, with its bleed on each side
// where there is room.
func (c *Canvas) Artwork(at Point, clip Rect, f FittedArtwork) {
	if f.artwork == nil {
		c.doc.fail(errors.New("artwork was drawn without being fitted"))
		return
	}
	if c.isSVG() {
		c.artworkSVG(at, clip, f)
		return
	}
	index, err := c.doc.embedArtwork(f.artwork)
	if err != nil {
		c.doc.fail(fmt.Errorf("the artwork: %w", err))
		return
	}
	objects := c.doc.xObjects[index].(*pdf.Artwork)
	c.endMark()
	c.write("q ")
	c.paint(clip, "W n ")
	c.content = append(pdf.AppendReal(c.content, f.extent.W.In(Pt)/objects.Width), "0 0 "...)
	c.content = pdf.AppendReal(c.content, f.extent.H.In(Pt)/objects.Height)
	c.content = append(appendPoint(c.content, at.Add(f.extent.X, f.extent.Bottom())), "cm"...)
	c.drawXObject(index)
	c.write("Q\n")
}

// embedArtwork returns artwork's index in xObjects, adding it on first use.
func (d *Document) embedArtwork(a *Artwork) (int, error) {
	index, ok := d.artwork[a.digest]
	if !ok {
		objects, err := a.source.objects()
		if err != nil {
			return 0, err
		}
		objects.Source = a.digest
		index = d.addXObject(&objects)
		d.artwork[a.digest] = index
	}
	return index, nil
}
