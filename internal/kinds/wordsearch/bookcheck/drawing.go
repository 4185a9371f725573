package bookcheck

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// CheckDrawing checks the SVG file of a puzzle, or of its answer.
func CheckDrawing(svg []byte, design Design, number int, puzzle Puzzle, isAnswer bool) (err error) {
	c := &checker{Book: Book{Design: design}}
	if c.marks, err = readSVG(svg); err != nil {
		return fmt.Errorf("it is not a drawing of a word search: %w", err)
	}
	if err := c.marks.checkOnPaper(); err != nil {
		return err
	}
	badge, rest, err := c.takeHead(number, puzzle.Title)
	listed := len(puzzle.Words)
	switch {
	case err != nil || len(rest) > 0:
	case isAnswer:
		_, rest, err = c.checkRingedGrid(puzzle)
	default:
		listed, err = c.checkGridAndList(badge, puzzle)
	}
	if err != nil {
		return err
	}
	if listed < len(puzzle.Words) {
		return fmt.Errorf("the list lacks %q", puzzle.Words[listed].Text)
	}
	c.marks.texts = append(rest, c.marks.texts...)
	return c.marks.checkEmpty()
}

// svgAttributes has all that each element may have. Any other could hide or move a mark.
var svgAttributes = map[string]string{
	"svg":   "xmlns xlink width height viewBox role stroke-miterlimit text-rendering",
	"title": "", "style": "", "defs": "",
	"g":    "font-family font-weight font-size fill text-anchor",
	"text": "x y textLength lengthAdjust space",
	"path": "d fill stroke stroke-width stroke-linecap stroke-linejoin",
}

// An svgReader turns a drawing into the marks that a PDF would have, with y running up.
// It keeps the first fault in a number or a colour.
type svgReader struct {
	marks
	// group holds the attributes of the texts that are being read.
	group map[string]string
	fault error
}

func readSVG(file []byte) (marks, error) {
	var r svgReader
	decoder := xml.NewDecoder(bytes.NewReader(file))
	for r.fault == nil {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if start, isStart := token.(xml.StartElement); isStart {
			err = r.read(decoder, start)
		}
		if err != nil {
			return marks{}, err
		}
	}
	return r.marks, r.fault
}

func (r *svgReader) read(decoder *xml.Decoder, start xml.StartElement) error {
	name, attributes := start.Name.Local, map[string]string{}
	allowed, isKnown := svgAttributes[name]
	for _, a := range start.Attr {
		attributes[a.Name.Local], isKnown = a.Value, isKnown && slices.Contains(strings.Fields(allowed), a.Name.Local)
	}
	if !isKnown {
		return fmt.Errorf("it has a <%.20s> of a sort that should not be there", name)
	}
	var content string
	if name != "svg" && name != "g" {
		var element struct {
			Text     string     `xml:",chardata"`
			Children []struct{} `xml:",any"`
		}
		if err := decoder.DecodeElement(&element, &start); err != nil {
			return err
		}
		if content = element.Text; len(element.Children) > 0 {
			return fmt.Errorf("its <%s> should hold no other element", name)
		}
	}
	switch name {
	case "svg":
		box := append(strings.Fields(attributes["viewBox"]), "", "", "", "")
		r.paper = pdfread.Rect{Min: pdfread.Point{X: r.number(box[0]), Y: -r.number(box[3])}, Max: pdfread.Point{X: r.number(box[2]), Y: r.number(box[1])}}
	case "style":
		if !strings.HasPrefix(content, "@font-face{") || strings.Count(content, "{") > 1 {
			return errors.New("its style is more than a font")
		}
	case "g":
		r.group = attributes
	case "text":
		r.addText(attributes, content)
	case "path":
		r.addPath(attributes)
	}
	return nil
}

func (r *svgReader) addText(attributes map[string]string, value string) {
	text := pdfread.Text{
		Value: value, At: pdfread.Point{X: r.number(attributes["x"]), Y: -r.number(attributes["y"])}, Along: pdfread.Point{X: 1},
		Size: r.number(r.group["font-size"]), Colour: r.colour(r.group["fill"]), Order: len(r.texts) + len(r.shapes),
	}
	if length, found := attributes["textLength"]; found { // A single letter has none.
		text.Width = r.number(length)
	}
	text.At.X -= text.Width * map[string]float64{"middle": 0.5, "end": 1}[r.group["text-anchor"]]
	r.texts = append(r.texts, text)
}

func (r *svgReader) addPath(attributes map[string]string) {
	shape := pdfread.Shape{Order: len(r.texts) + len(r.shapes)}
	if attributes["fill"] == "none" {
		shape.Paint, shape.Colour, shape.LineWidth = pdfread.Stroke, r.colour(attributes["stroke"]), r.number(attributes["stroke-width"])
	} else {
		shape.Colour = r.colour(attributes["fill"])
	}
	// Each step ends with the point that it goes to.
	for step := range strings.FieldsFuncSeq(attributes["d"], func(r rune) bool { return strings.ContainsRune("MLCZ", r) }) {
		numbers := append([]string{"", ""}, strings.Fields(step)...)
		to := pdfread.Point{X: r.number(numbers[len(numbers)-2]), Y: -r.number(numbers[len(numbers)-1])}
		if shape.Points = append(shape.Points, to); len(shape.Points) == 1 {
			shape.Bounds = pdfread.Rect{Min: to, Max: to}
		}
		shape.Bounds = shape.Bounds.Union(pdfread.Rect{Min: to, Max: to})
	}
	if r.shapes = append(r.shapes, shape); len(shape.Points) < 2 {
		r.fault = errors.New("a path is empty")
	}
}

func (r *svgReader) number(text string) float64 {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		r.fault = fmt.Errorf("%.20q is not a number", text)
	}
	return n
}

// colour returns the black ink that looks like a grey.
func (r *svgReader) colour(text string) pdfread.Colour {
	const solid = 0x23 // the red of solid black
	var red, green, blue int
	if _, err := fmt.Sscanf(text, "#%02x%02x%02x", &red, &green, &blue); err != nil || max(red, green, blue)-min(red, green, blue) > 8 {
		r.fault = fmt.Errorf("%.20q is not a grey", text)
	}
	return pdfread.Colour{K: float32(255-red) / (255 - solid)}
}
