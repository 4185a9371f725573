package pdfimport

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

const (
	// maxOperators bounds the work of drawing the page, however its forms multiply it.
	maxOperators = 20_000_000
	// leastPictureSide keeps gradients and swatches, which are meant to be
	// stretched, from counting as coarse pictures.
	leastPictureSide = 32
)

// A drawing is what placing a form or an image comes to.
type drawing struct {
	operators int64
	// pixel is the size of the largest pixel in a form, in the units of its caller.
	pixel float64
	// width and height are an image's, in pixels.
	width, height float64
}

// A resource is something that content calls by name, such as the Font F1.
type resource struct{ kind, name string }

// uses is what content streams need from their resources.
type uses struct {
	operators int64
	resources map[resource]use
}

type use struct {
	count int64
	// largest is the greatest scale at which it is drawn.
	largest scale
}

func newUses() *uses { return &uses{resources: map[resource]use{}} }

func (u *uses) add(kind, name string, at scale) {
	r := resource{kind, name}
	before := u.resources[r]
	u.resources[r] = use{before.count + 1, scale{max(before.largest.x, at.x), max(before.largest.y, at.y)}}
}

// copyContent gives a copied stream the resources that its content uses, and
// mends the content if it leaves something open.
func (c *copier) copyContent(copied *types.StreamDict, content []byte, available types.Dict) (drawn drawing) {
	used := newUses()
	if mended := c.scan(content, used); mended != nil {
		replaceData(copied, mended)
	}
	copied.Dict["Resources"], drawn = c.copyResources(used, available)
	return drawn
}

func (c *copier) copyResources(used *uses, available types.Dict) (types.Dict, drawing) {
	copied, drawn := types.Dict{}, drawing{operators: used.operators}
	keep := func(r resource, o types.Object) types.Object {
		if copied[r.kind] == nil {
			copied[r.kind] = types.Dict{}
		}
		kept := c.copy(o)
		copied[r.kind].(types.Dict)[r.name] = kept
		return kept
	}
	inOrder := func(a, b resource) int { return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name)) }
	for _, r := range slices.SortedFunc(maps.Keys(used.resources), inOrder) {
		o := c.find(r, available)
		switch kept := keep(r, o); r.kind {
		case "XObject":
			c.addPlacements(&drawn, o, used.resources[r])
		case "ExtGState":
			c.inspectState(o, kept)
		}
	}
	// Content never names these. Each replaces a device's colour space wherever that is used.
	for _, space := range [...]string{"CMYK", "Gray", "RGB"} {
		r := resource{"ColorSpace", "Default" + space}
		if o := c.dict(available[r.kind])[r.name]; o != nil && c.deviceSpaces["Device"+space] {
			keep(r, o)
		}
	}
	return copied, drawn
}

// find looks in the page's resources too, as readers do.
func (c *copier) find(r resource, available types.Dict) types.Object {
	for _, resources := range [...]types.Dict{available, c.pageResources} {
		if o := c.dict(resources[r.kind])[r.name]; o != nil {
			return o
		}
	}
	if r.kind == "Properties" { // of marked content, which programs often leave behind
		return types.Dict{}
	}
	c.fail(damaged("it uses the %s %s, which it lacks", r.kind, r.name))
	return nil
}

// addPlacements adds the uses of a copied form or image to a drawing.
func (c *copier) addPlacements(to *drawing, xObject types.Object, u use) {
	ref, _ := xObject.(types.IndirectRef)
	placed, whole := c.drawings[int(ref.ObjectNumber)]
	if !whole {
		c.fail(damaged("a form draws itself, or is not a form"))
		return
	}
	to.pixel = max(to.pixel, placed.pixel*u.largest.mean())
	if min(placed.width, placed.height) >= leastPictureSide {
		to.pixel = max(to.pixel, u.largest.x/placed.width, u.largest.y/placed.height)
	}
	c.countOperators(&to.operators, u.count*placed.operators)
}

func (c *copier) countOperators(total *int64, more int64) {
	if *total += more; *total > maxOperators {
		c.fail(tooComplex(fmt.Sprintf("takes more than %d million steps to draw", maxOperators/1_000_000)))
	}
}
