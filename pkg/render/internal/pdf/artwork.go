package pdf

import (
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
)

// An Artwork is a page or a picture that another program made. Any number of
// files may share it.
//
// A file holds its objects unchanged, behind a form that names their source and
// has their checksum. A reader can thus tell it from what Tirada drew, and check
// it, without interpreting it.
type Artwork struct {
	// Source is the digest of the file that it came from.
	Source [sha256.Size]byte
	// Objects starts with the form or image that is drawn.
	Objects []Object
	// Matrix puts Objects[0] upright between 0, 0 and Width, Height.
	Matrix        Matrix
	Width, Height float64
	// Layers lists the optional content groups among Objects.
	Layers []Layer
	// Version is the version of PDF that it needs if it breaks PDF/X-1a, and otherwise 0.
	Version Version
}

// A Version is the minor number of a version of PDF: 4 stands for 1.4.
type Version int

// VersionX1a is the version on which PDF/X-1a:2001 is built.
const VersionX1a Version = 3

// A Matrix maps x, y to ax + cy + e, bx + dy + f.
type Matrix [6]float64

// A Layer is an optional content group.
type Layer struct {
	Object int // an index into [Artwork.Objects]
	Hidden bool
}

// An Object is one object of an [Artwork].
type Object struct {
	// Text is the object's syntax without its references. For a stream, it is the
	// entries of the dictionary other than the length.
	Text  []byte
	Links []Link
	// Stream is already encoded as Text says. It is nil for any other object.
	Stream []byte
}

// A Link is a reference that belongs in the text of an [Object].
type Link struct {
	At     int // an index into the text
	Object int // an index into [Artwork.Objects]
}

// AppendReal appends a number, to six decimal places, and a space.
func AppendReal(b []byte, n float64) []byte {
	return append(strconv.AppendFloat(b, math.Round(n*1e6)/1e6+0, 'f', -1, 64), ' ') // adding 0 unsigns a zero
}

// appendText appends the text of an object whose artwork is numbered from first.
func (o *Object) appendText(b []byte, first Ref) []byte {
	from := 0
	for _, link := range o.Links {
		b, from = (first + Ref(link.Object)).append(append(b, o.Text[from:link.At]...)), link.At
	}
	return append(b, o.Text[from:]...)
}

// Size returns about how many bytes it adds to a file.
func (a *Artwork) Size() (bytes int) {
	const perObject, perLink = 100, 12
	for i := range a.Objects {
		o := &a.Objects[i]
		bytes += perObject + len(o.Text) + perLink*len(o.Links) + len(o.Stream)
	}
	return bytes
}

func (a *Artwork) write(w *Writer, ref Ref, r *refs) {
	first, start := w.reserve(len(a.Objects)), len(w.file)
	var text []byte
	for i := range a.Objects {
		o := &a.Objects[i]
		if text = o.appendText(text[:0], first); o.Stream == nil {
			w.Object(first+Ref(i), text)
		} else {
			w.encodedStream(first+Ref(i), string(text), "", o.Stream)
		}
	}
	r.addLayers(a.Layers, first)

	// A form inherits its caller's pen and colours, and a page expects the initial ones.
	content := []byte("0 g 0 G 1 w 0 J 0 j []0 d ")
	for _, n := range a.Matrix {
		content = AppendReal(content, n)
	}
	entries := fmt.Sprintf("/Type/XObject/Subtype/Form/BBox[0 0 %s]/Resources<</XObject<</A %v>>>>"+
		"/Tirada_Artwork<</Source<%X>/Objects %d/CRC32 %d>>",
		AppendReal(AppendReal(nil, a.Width), a.Height), first, a.Source, len(a.Objects), crc32.ChecksumIEEE(w.file[start:]))
	w.Stream(ref, entries, Deflate(append(content, "cm/A Do"...)))
}

func (r *refs) addLayers(layers []Layer, first Ref) {
	for _, layer := range layers {
		ref := first + Ref(layer.Object)
		if r.layers = append(r.layers, ref); layer.Hidden {
			r.hiddenLayers = append(r.hiddenLayers, ref)
		}
	}
}
