package pdfimport

import (
	"fmt"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

const maxLayers = 1000

// addLayer notes the optional content group that is copied to an index.
func (c *copier) addLayer(layer types.IndirectRef, index int) {
	if c.layers = append(c.layers, pdf.Layer{Object: index, Hidden: !c.prints(layer)}); len(c.layers) > maxLayers {
		c.fail(tooComplex(fmt.Sprintf("has more than %d layers", maxLayers)))
	}
}

// prints reports whether a layer is on when the file is printed.
func (f *file) prints(layer types.IndirectRef) bool {
	listed := func(list types.Object) bool {
		return slices.ContainsFunc(f.array(list), func(o types.Object) bool {
			ref, ok := o.(types.IndirectRef)
			return ok && ref.ObjectNumber == layer.ObjectNumber
		})
	}
	config := f.dict(f.dict(f.catalog["OCProperties"])["D"])
	state := f.name(f.dict(f.dict(f.dict(layer)["Usage"])["Print"])["PrintState"])
	for _, rule := range f.array(config["AS"]) {
		if rule := f.dict(rule); state != "" && f.name(rule["Event"]) == "Print" && listed(rule["OCGs"]) {
			return state == "ON"
		}
	}
	return !listed(config["OFF"]) && (f.name(config["BaseState"]) != "OFF" || listed(config["ON"]))
}
