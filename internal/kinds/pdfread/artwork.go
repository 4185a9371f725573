package pdfread

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
)

// A Source is the SHA-256 of the file from which artwork was copied.
type Source [sha256.Size]byte

// An artwork is a form that holds a customer's design. What it draws is not
// interpreted: its box bounds it, and its checksum shows that it is as written.
type artwork struct {
	source Source
	box    Rect
}

var errClipped = errors.New("it clips something other than artwork")

// readArtwork reads the form in an object whose dictionary has /Tirada_Artwork.
func (d *Document) readArtwork(number int, dictionary object) (*artwork, error) {
	var box, resources, label, xObjects, drawn, source, count, checksum object
	err := errors.Join(
		dictionary.decode(fields{
			"/BBox": &box, "/Resources": &resources, "/Tirada_Artwork": &label,
			"/Type": nil, "/Subtype": nil, "/Filter": nil, "/Length": nil,
		}),
		resources.decode(fields{"/XObject": &xObjects}),
		xObjects.decode(fields{"/A": &drawn}),
		label.decode(fields{"/Source": &source, "/Objects": &count, "/CRC32": &checksum}))
	if err != nil {
		return nil, err
	}
	a := new(artwork)
	if a.box, err = box.rect(); err != nil {
		return nil, err
	}
	digest, _ := source.stringBytes()
	if len(digest) != len(a.source) {
		return nil, errors.New("it does not name its source")
	}
	a.source = Source(digest)
	if err := d.checkArtworkContent(number); err != nil {
		return nil, err
	}
	first, _ := drawn.reference()
	objects, _ := count.integer()
	written, err := d.artworkObjects(first, objects, number)
	if err != nil {
		return nil, err
	}
	if want, ok := checksum.integer(); !ok || int64(want) != int64(crc32.ChecksumIEEE(written)) {
		return nil, errors.New("it does not match its checksum")
	}
	return a, nil
}

// checkArtworkContent checks that the form only draws the copied page or picture.
func (d *Document) checkArtworkContent(number int) error {
	const longest, matrixSize = 300, 6
	_, deflated, err := d.load(number)
	if err != nil {
		return err
	}
	content, err := inflate(nil, deflated, longest)
	if err != nil {
		return err
	}
	matrix, resets := bytes.CutPrefix(content, []byte("0 g 0 G 1 w 0 J 0 j []0 d "))
	matrix, draws := bytes.CutSuffix(matrix, []byte("cm/A Do"))
	numbers := bytes.Fields(matrix)
	ok := resets && draws && len(numbers) == matrixSize
	for _, n := range numbers {
		_, isNumber := object(n).number()
		ok = ok && isNumber
	}
	if !ok {
		return damagedAt(content, 0)
	}
	return nil
}

// artworkObjects returns the part of the file that holds an artwork's objects,
// which come in order just before its form, and marks them as read.
func (d *Document) artworkObjects(first, count, form int) ([]byte, error) {
	if count < 1 || first < 1 || count > len(d.visited)-first {
		return nil, errors.New("its objects are missing")
	}
	_, end, err := d.locate(form)
	if err != nil {
		return nil, err
	}
	start := end
	for number := first + count - 1; number >= first; number-- {
		_, offset, err := d.locate(number)
		if err != nil {
			return nil, err
		}
		if offset >= start {
			return nil, fmt.Errorf("object %d is out of order", number)
		}
		start, d.visited[number] = offset, true
	}
	return d.data[start:end], nil
}

// clip takes the current path, which must be one rectangle, to bound artwork.
func (in *interpreter) clip() error {
	shape, start := in.lastShape(), in.path.starts[len(in.path.starts)-1]
	shape.Points = in.path.points[start:]
	if in.path.unpainted != 1 || !shape.IsRect() {
		return errors.New("it clips to something other than a rectangle")
	}
	in.state.clip, in.state.clipping = shape.Bounds, clipPending
	in.out.Shapes = in.out.Shapes[:len(in.out.Shapes)-1]
	in.path.points, in.path.starts, in.path.unpainted = in.path.points[:start], in.path.starts[:len(in.path.starts)-1], 0
	return nil
}

func (in *interpreter) endClip() error {
	in.state.clipping = clipped
	return nil
}

func (in *interpreter) placeArtwork(a *artwork) error {
	m := in.state.ctm
	if in.state.clipping != clipped {
		return errors.New("it draws artwork without clipping it")
	}
	if m.A*m.D-m.B*m.C <= 0 {
		return errors.New("it has artwork that is mirrored or of no size")
	}
	corners := a.box.corners()
	in.beginShape(m.Apply(corners[0]))
	for _, corner := range corners[1:] {
		in.addPoint(m.Apply(corner))
	}
	in.path.unpainted = 0
	shape := in.lastShape()
	if !shape.Bounds.Overlaps(in.state.clip) {
		return errors.New("it has artwork that is clipped away")
	}
	shape.Paint, shape.Source, shape.Bounds = Artwork, &a.source, shape.Bounds.intersection(in.state.clip)
	return nil
}
