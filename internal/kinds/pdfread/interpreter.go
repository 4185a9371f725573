package pdfread

import (
	"errors"
	"fmt"
	"slices"
)

const (
	// maxDrawingSize bounds the marks and points of a page, however its forms multiply them.
	maxDrawingSize = 1 << 22
	// maxSavedStates is PDF's own limit.
	maxSavedStates = 28
)

var errTooManyMarks = errors.New("it draws more than any page that Tirada writes")

// An interpreter turns a content stream into a drawing.
type interpreter struct {
	content   []byte
	doc       *Document
	resources *resources
	out       *Drawing

	// The operands of the next operator: its numbers, and its name, string or array.
	numbers [6]float64
	count   int
	operand object

	state graphicsState
	saved []graphicsState
	path  pathBuilder
	text  textBuilder
}

// graphicsState is what q saves. Content must set each part before it uses it, so
// that a form draws the same wherever it is placed.
type graphicsState struct {
	ctm                 Matrix
	fill, stroke        Colour
	lineWidth, fontSize float64
	font                *Font
	dashed              bool
	set                 stateParts
	// clip bounds artwork, unless clipping is 0.
	clip     Rect
	clipping contexts
}

type stateParts uint8

const (
	fillColour stateParts = 1 << iota
	strokeColour
	lineWidth
	dashPattern
)

var errStateUnset = errors.New("it relies on a colour, pen or font that it has not set")

// run interprets in.content into out, whose memory it reuses.
func (in *interpreter) run(doc *Document, resources *resources, out *Drawing) error {
	in.doc, in.resources, in.out = doc, resources, out
	in.count, in.operand, in.state, in.saved = 0, nil, graphicsState{ctm: Identity}, in.saved[:0]
	in.path.reset()
	in.text.reset()
	*out = Drawing{Texts: out.Texts[:0], Shapes: out.Shapes[:0], Placements: out.Placements[:0]}
	if err := in.scan(); err != nil {
		return err
	}
	if in.count > 0 || in.operand != nil || len(in.saved) > 0 || in.text.open || in.path.isOpen() || in.state.clipping != 0 {
		return errors.New("its content stops in the middle of something")
	}
	in.text.setValues(out.Texts)
	in.path.setPoints(out.Shapes)
	return nil
}

func (in *interpreter) scan() error {
	data := in.content
	for at := 0; at < len(data); {
		switch c := data[at]; {
		case classes[c] == space:
			at++
		case c-'0' <= 9 || c == '-' || c == '.':
			n, end, ok := scanNumber(data, at)
			if !ok || in.count == len(in.numbers) {
				return damagedAt(data, at)
			}
			in.numbers[in.count], at = n, end
			if in.count++; at < len(data) && data[at] == ' ' {
				at++ // saves a turn of the loop
			}
		case classes[c] == regular:
			start := at
			at = endOfWord(data, at+1)
			if err := in.execute(data[start:at]); err != nil {
				return err
			}
			if in.out.size > maxDrawingSize {
				return errTooManyMarks
			}
			in.count, in.operand = 0, nil
		case c == '%':
			s := scanner{data, at}
			s.skipSpace()
			at = s.at
		case in.operand != nil:
			return damagedAt(data, at)
		case c == '/':
			end := endOfWord(data, at+1)
			in.operand, at = data[at:end], end
		case c == '(':
			end := endOfString(data, at+1)
			in.operand, at = data[at:end], end
		default:
			s := scanner{data, at}
			if in.operand = s.value(); in.operand == nil {
				return damagedAt(data, at)
			}
			at = s.at
		}
	}
	return nil
}

func damagedAt(content []byte, at int) error {
	return fmt.Errorf("its content is damaged at %.20q", content[at:])
}

// An operator says what it must be given, where it may stand, and what it does.
type operator struct {
	numbers int
	// operand says that it takes a name, a string or an array as well.
	operand bool
	allowed contexts
	do      func(*interpreter) error
}

// contexts is a set of the places in content where an operator may stand.
type contexts uint8

const (
	atTop contexts = 1 << iota
	inText
	inPath
	clipPending // between W and n
	clipped
)

// operatorNamed returns an operator with no do if Tirada does not write it.
func operatorNamed(name []byte) operator {
	switch string(name) {
	case "q":
		return operator{0, false, atTop, (*interpreter).save}
	case "Q":
		return operator{0, false, atTop | clipped, (*interpreter).restore}
	case "cm":
		return operator{6, false, atTop | clipped, (*interpreter).transform}
	case "Do":
		return operator{0, true, atTop | clipped, (*interpreter).place}
	case "k":
		return operator{4, false, atTop | inText, (*interpreter).setFill}
	case "K":
		return operator{4, false, atTop | inText, (*interpreter).setStroke}
	case "w":
		return operator{1, false, atTop | inText, (*interpreter).setLineWidth}
	case "d":
		return operator{1, true, atTop | inText, (*interpreter).setDash}
	case "J", "j": // the ends and corners of lines, which a Shape leaves out
		return operator{1, false, atTop | inText, func(*interpreter) error { return nil }}
	case "m":
		return operator{2, false, atTop | inPath, (*interpreter).moveTo}
	case "re":
		return operator{4, false, atTop | inPath, (*interpreter).rectangle}
	case "l":
		return operator{2, false, inPath, (*interpreter).lineTo}
	case "c":
		return operator{6, false, inPath, (*interpreter).curveTo}
	case "h":
		return operator{0, false, inPath, (*interpreter).closePath}
	case "f":
		return operator{0, false, inPath, (*interpreter).fillPath}
	case "S":
		return operator{0, false, inPath, (*interpreter).strokePath}
	case "W":
		return operator{0, false, inPath, (*interpreter).clip}
	case "n":
		return operator{0, false, clipPending, (*interpreter).endClip}
	case "BT":
		return operator{0, false, atTop, (*interpreter).beginText}
	case "ET":
		return operator{0, false, inText, (*interpreter).endText}
	case "Tf":
		return operator{1, true, atTop | inText, (*interpreter).setFont}
	case "Td":
		return operator{2, false, inText, (*interpreter).moveLine}
	case "Tm":
		return operator{6, false, inText, (*interpreter).setTextMatrix}
	case "Tj":
		return operator{0, true, inText, (*interpreter).showString}
	case "TJ":
		return operator{0, true, inText, (*interpreter).showArray}
	}
	return operator{}
}

func (in *interpreter) execute(name []byte) error {
	context := atTop
	switch {
	case in.text.open:
		context = inText
	case in.path.isOpen():
		context = inPath
	case in.state.clipping != 0:
		context = in.state.clipping
	}
	switch op := operatorNamed(name); {
	case op.do == nil:
		return fmt.Errorf("it has the operator %.20q, which Tirada does not write", name)
	case context == clipped && op.allowed&clipped == 0:
		return errClipped
	case op.numbers != in.count || op.operand != (in.operand != nil) || op.allowed&context == 0:
		return fmt.Errorf("the operator %s is out of place, or has the wrong operands", name)
	default:
		return op.do(in)
	}
}

func (in *interpreter) save() error {
	if len(in.saved) == maxSavedStates {
		return errors.New("it saves too many graphics states")
	}
	in.saved = append(in.saved, in.state)
	return nil
}

func (in *interpreter) restore() error {
	last := len(in.saved) - 1
	if last < 0 {
		return errors.New("it restores a graphics state that it has not saved")
	}
	in.state, in.saved = in.saved[last], in.saved[:last]
	return nil
}

func (in *interpreter) matrix() Matrix {
	n := &in.numbers
	return Matrix{n[0], n[1], n[2], n[3], n[4], n[5]}
}

func (in *interpreter) transform() error {
	in.state.ctm = in.matrix().Then(in.state.ctm)
	return nil
}

func (in *interpreter) place() error {
	number := in.resources.xObjects[string(in.operand)]
	if number == 0 {
		return fmt.Errorf("it draws %.20q, which is not among its resources", in.operand)
	}
	form, err := in.doc.loadForm(number)
	if err != nil {
		return err
	}
	switch {
	case form.artwork != nil:
		return in.placeArtwork(form.artwork)
	case in.state.clipping != 0:
		return errClipped
	case form.hasText && !in.state.ctm.keepsShapes():
		return errDistortedText
	}
	out := in.out
	out.Placements = append(out.Placements, Placement{form, in.state.ctm, out.marks()})
	out.size, out.hasText = out.size+1+form.size, out.hasText || form.hasText
	return nil
}

func (in *interpreter) setColour(colour *Colour, part stateParts) error {
	n := in.numbers[:4]
	if slices.Min(n) < 0 || slices.Max(n) > 1 {
		return fmt.Errorf("it has the colour %v, which is out of range", n)
	}
	*colour = Colour{float32(n[0]), float32(n[1]), float32(n[2]), float32(n[3])}
	in.state.set |= part
	return nil
}

func (in *interpreter) setFill() error   { return in.setColour(&in.state.fill, fillColour) }
func (in *interpreter) setStroke() error { return in.setColour(&in.state.stroke, strokeColour) }

func (in *interpreter) setLineWidth() error {
	in.state.lineWidth = max(in.numbers[0], -in.numbers[0])
	in.state.set |= lineWidth
	return nil
}

func (in *interpreter) setDash() error {
	in.state.dashed = !in.operand.is("[]")
	in.state.set |= dashPattern
	return nil
}
