package pdfimport

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A copier gathers the objects that a page uses, and notes what it finds in them.
type copier struct {
	*file
	// pageResources serve any content that lacks its own.
	pageResources types.Dict

	// objects are the copies, in which a reference is an index into objects.
	objects []types.Object
	// indexes and drawings are keyed by an object's number in the file. A form has
	// no drawing until it is wholly copied.
	indexes  map[int]int
	drawings map[int]drawing

	depth, values int

	findings
}

func newCopier(f *file, pageResources types.Dict) *copier {
	return &copier{file: f, pageResources: pageResources, indexes: map[int]int{}, drawings: map[int]drawing{}, findings: newFindings()}
}

// copyPage copies a page as a form, which becomes the first object.
func (c *copier) copyPage(page types.Dict, extent Box) drawing {
	c.objects = []types.Object{nil}
	form := types.StreamDict{Dict: types.Dict{}}
	var content []byte
	parts := c.list(page["Contents"])
	for _, part := range parts {
		content = append(append(content, c.decode(part)...), '\n')
	}
	if len(parts) == 1 && c.err == nil {
		only := c.resolve(parts[0]).(types.StreamDict) // decode has checked it
		form.Raw = only.Raw
		form.Dict = c.copyEntries(types.Dict{"Filter": only.Dict["Filter"], "DecodeParms": only.Dict["DecodeParms"]})
	} else {
		replaceData(&form, content)
	}
	drawn := c.copyContent(&form, content, c.pageResources)
	form.Dict["Type"], form.Dict["Subtype"] = types.Name("XObject"), types.Name("Form")
	form.Dict["BBox"] = types.NewNumberArray(extent.Left, extent.Bottom, extent.Right, extent.Top)
	// Many programs give every page a group. It matters only if something blends.
	if c.breaches[Transparency] {
		group := c.copyEntries(c.dict(page["Group"]))
		// A page blends with itself alone, and only then meets the paper.
		group["S"], group["I"] = types.Name("Transparency"), types.Boolean(true)
		form.Dict["Group"] = group
	}
	c.objects[0] = form
	return drawn
}

// copy returns a copy of an object, and copies those that it refers to.
func (c *copier) copy(o types.Object) types.Object {
	if c.depth++; c.depth > maxDepth {
		c.fail(tooComplex(fmt.Sprintf("has objects more than %d deep inside each other", maxDepth)))
	}
	defer func() { c.depth-- }()
	// An object with no number of its own is copied for each form that uses it.
	if c.values++; c.values > maxValues {
		c.fail(tooComplex(fmt.Sprintf("has more than %d million values in its objects", maxValues/1_000_000)))
	}
	if c.err != nil {
		return nil
	}
	switch o := o.(type) {
	case types.IndirectRef:
		return c.copyReference(o)
	case types.Dict:
		return c.copyDict(o)
	case types.Array:
		c.inspectArray(o)
		copied := make(types.Array, len(o))
		for i, element := range o {
			copied[i] = c.copy(element)
		}
		return copied
	case types.Name:
		c.inspectName(string(o))
	}
	return o
}

func (c *copier) copyReference(ref types.IndirectRef) types.Object {
	number := int(ref.ObjectNumber)
	index, seen := c.indexes[number]
	if !seen {
		switch c.name(c.dict(ref)["Type"]) {
		case "Page", "Pages", "Catalog": // through which the whole file would follow
			return nil
		}
		index = len(c.objects)
		c.indexes[number], c.objects = index, append(c.objects, nil)
		copied := c.copyNumbered(ref, index) // which moves c.objects
		c.objects[index] = copied
	}
	return *types.NewIndirectRef(index, 0)
}

func (c *copier) copyNumbered(ref types.IndirectRef, index int) types.Object {
	switch o := c.resolve(ref).(type) {
	case types.StreamDict:
		copied, drawn := c.copyStream(o)
		c.drawings[int(ref.ObjectNumber)] = drawn
		return copied
	case types.Dict:
		if c.name(o["Type"]) == "OCG" {
			c.addLayer(ref, index)
		}
		return c.copy(o)
	default:
		return c.copy(o)
	}
}

func (c *copier) copyStream(s types.StreamDict) (types.StreamDict, drawing) {
	copied := types.StreamDict{Dict: c.copyEntries(s.Dict), Raw: s.Raw}
	const tiling = 1
	switch subtype := c.name(s.Dict["Subtype"]); {
	case subtype == "Form" || c.number(s.Dict["PatternType"], 0) == tiling:
		drawn := c.copyContent(&copied, c.decode(s), c.dict(s.Dict["Resources"]))
		if m := c.numbers(s.Dict["Matrix"], 6); m != nil {
			drawn.pixel *= scaleOf(pdf.Matrix(m)).mean()
		}
		return copied, drawn
	case subtype == "Image":
		c.checkStream(s)
		return copied, drawing{width: c.number(s.Dict["Width"], 0), height: c.number(s.Dict["Height"], 0)}
	}
	c.checkStream(s)
	return copied, drawing{}
}

func (c *copier) copyDict(d types.Dict) types.Dict {
	copied := c.copyEntries(d)
	if c.name(d["Subtype"]) == "Type3" { // a font whose glyphs are content streams
		glyphs, used := c.dict(d["CharProcs"]), newUses()
		for _, name := range slices.Sorted(maps.Keys(glyphs)) {
			c.scan(c.decode(glyphs[name]), used)
		}
		copied["Resources"], _ = c.copyResources(used, c.dict(d["Resources"]))
	}
	return copied
}

// leftOut has the keys that are not copied. The first two are written anew. The
// others change nothing that prints, and may be large, private or lead elsewhere.
var leftOut = map[string]bool{
	"Length": true, "Resources": true,
	"Metadata": true, "PieceInfo": true, "LastModified": true, "StructParent": true, "StructParents": true,
	"OPI": true, "Alternates": true, "Ref": true, "AF": true, "Usage": true,
}

func (c *copier) copyEntries(d types.Dict) types.Dict {
	c.inspectDict(d)
	copied := make(types.Dict, len(d))
	for _, key := range slices.Sorted(maps.Keys(d)) {
		if d[key] != nil && !leftOut[key] && !strings.HasPrefix(key, "PTEX.") {
			copied[key] = c.copy(d[key])
		}
	}
	if d["PatternType"] != nil && d["ExtGState"] != nil { // a shading's own
		c.inspectState(d["ExtGState"], copied["ExtGState"])
	}
	return copied
}

// replaceData gives a stream other data, deflated.
func replaceData(s *types.StreamDict, data []byte) {
	s.Raw, s.Dict["Filter"] = pdf.DeflateWell(data), types.Name("FlateDecode")
	delete(s.Dict, "DecodeParms")
}
