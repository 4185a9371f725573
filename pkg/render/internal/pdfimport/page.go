// Package pdfimport copies the page of a PDF that another program made, for use
// as artwork. It is the only user of pdfcpu, which parses the file.
//
// Only what the page's content uses is copied, and streams keep their bytes. On
// the way it finds what PDF/X-1a forbids, however deep that lies.
package pdfimport

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A Page is the one page of a file, upright and measured in points.
type Page struct {
	// Artwork is all that may print: the bleed box, or else the crop box.
	Artwork pdf.Artwork
	// Trim is the finished page, from the bottom left corner of the artwork.
	Trim Box
	// Trimmed says that the file has a trim box, with something outside it.
	Trimmed bool

	// Breaches lists what PDF/X-1a forbids, in order.
	Breaches []Breach
	// MissingFonts and SpotColours are names from the file, sorted.
	MissingFonts, SpotColours []string
	// Annotations counts comments, stamps and form fields, none of which is copied.
	Annotations int
	// HiddenLayers counts the layers that the page uses and that do not print.
	HiddenLayers int
	// LowestPPI is the resolution of the coarsest picture, or 0 if there is none.
	LowestPPI float64
	// Condition is the printing condition that the file names, if any.
	Condition string
}

// Read copies the only page of a file. Its errors are worded for the file's owner.
func Read(data []byte) (page *Page, err error) {
	defer func() {
		if cause := recover(); cause != nil { // in pdfcpu
			page, err = nil, damaged("%v", cause)
		}
	}()
	f, err := open(data)
	if err != nil {
		return nil, err
	}
	dictionary, err := f.onlyPage()
	if err != nil {
		return nil, err
	}
	g, err := f.geometry(dictionary)
	if err != nil {
		return nil, err
	}
	c := newCopier(f, f.dict(dictionary["Resources"]))
	drawn := c.copyPage(dictionary, g.extent)
	if f.err != nil {
		return nil, f.err
	}
	whole := g.extent.transformed(g.upright)
	page = &Page{
		Artwork: pdf.Artwork{Objects: c.encode(), Layers: c.layers, Matrix: g.upright, Width: whole.Right, Height: whole.Top},
		Trim:    g.trim.transformed(g.upright), Trimmed: g.trimmed,
		Breaches:     slices.Sorted(maps.Keys(c.breaches)),
		MissingFonts: slices.Sorted(maps.Keys(c.missingFonts)), SpotColours: slices.Sorted(maps.Keys(c.spotColours)),
		Annotations: f.countAnnotations(dictionary), Condition: f.condition(),
	}
	for _, breach := range page.Breaches {
		page.Artwork.Version = max(page.Artwork.Version, breach.version(), f.version())
	}
	for _, layer := range c.layers {
		if layer.Hidden {
			page.HiddenLayers++
		}
	}
	if drawn.pixel > 0 {
		page.LowestPPI = pointsPerInch / (drawn.pixel * g.unit)
	}
	return page, nil
}

const pointsPerInch = 72

// inherited lists the entries that a page takes from the tree above it.
var inherited = [...]string{"Resources", "MediaBox", "CropBox", "Rotate"}

// onlyPage returns the dictionary of the file's page, with what it inherits.
func (f *file) onlyPage() (types.Dict, error) {
	var pages []types.Dict
	visits := 0
	var walk func(node, parent types.Dict, depth int)
	walk = func(node, parent types.Dict, depth int) {
		if visits++; node == nil || depth > maxDepth || visits > maxObjects {
			f.fail(damaged("its list of pages is broken"))
		}
		if f.err != nil {
			return
		}
		node = maps.Clone(node)
		for _, key := range inherited {
			if node[key] == nil {
				node[key] = parent[key]
			}
		}
		if node["Kids"] == nil && f.name(node["Type"]) != "Pages" {
			pages = append(pages, node)
		}
		for _, kid := range f.array(node["Kids"]) {
			walk(f.dict(kid), node, depth+1)
		}
	}
	walk(f.dict(f.catalog["Pages"]), nil, 0)
	switch {
	case f.err != nil:
		return nil, f.err
	case len(pages) == 0:
		return nil, errors.New("the PDF has no pages; export it again")
	case len(pages) > 1:
		return nil, fmt.Errorf("the PDF has %d pages and artwork is one; export each side as a file of its own", len(pages))
	}
	return pages[0], nil
}

// countAnnotations leaves out links, which nobody expects to print, and the
// pop-up windows of other annotations.
func (f *file) countAnnotations(page types.Dict) (count int) {
	for _, annotation := range f.array(page["Annots"]) {
		if kind := f.name(f.dict(annotation)["Subtype"]); kind != "" && kind != "Link" && kind != "Popup" {
			count++
		}
	}
	return count
}

func (f *file) condition() string {
	for _, intent := range f.array(f.catalog["OutputIntents"]) {
		if intent := f.dict(intent); f.name(intent["S"]) == "GTS_PDFX" {
			if text, err := types.StringOrHexLiteral(f.resolve(intent["OutputConditionIdentifier"])); err == nil && text != nil {
				return *text
			}
		}
	}
	return ""
}
