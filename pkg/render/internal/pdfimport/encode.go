package pdfimport

import (
	"maps"
	"slices"
	"strconv"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// An encoder writes one copied object as text.
type encoder struct{ pdf.Object }

// encode returns the copies, ready to be written into any file.
func (c *copier) encode() []pdf.Object {
	c.removeIdleKeys()
	objects := make([]pdf.Object, len(c.objects))
	for i, o := range c.objects {
		var e encoder
		if s, ok := o.(types.StreamDict); ok {
			e.entries(s.Dict)
			if e.Stream = s.Raw; e.Stream == nil {
				e.Stream = []byte{}
			}
		} else {
			e.value(o)
		}
		objects[i] = e.Object
	}
	return objects
}

func (e *encoder) entries(d types.Dict) {
	for _, key := range slices.Sorted(maps.Keys(d)) {
		e.value(types.Name(key))
		e.value(d[key])
	}
}

// value appends an object and a space.
func (e *encoder) value(o types.Object) {
	switch o := o.(type) {
	case nil:
		e.write("null")
	case types.IndirectRef:
		e.Links = append(e.Links, pdf.Link{At: len(e.Text), Object: int(o.ObjectNumber)})
	case types.Dict:
		e.write("<<")
		e.entries(o)
		e.write(">>")
	case types.Array:
		e.write("[")
		for _, element := range o {
			e.value(element)
		}
		e.write("]")
	case types.Float:
		e.Text = strconv.AppendFloat(e.Text, float64(o), 'f', -1, 64)
	default:
		e.write(o.PDFString())
	}
	e.write(" ")
}

func (e *encoder) write(text string) { e.Text = append(e.Text, text...) }
