package pdfimport

import (
	"cmp"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A Breach is something that PDF/X-1a:2001 forbids.
type Breach int

// The breaches.
const (
	RGB Breach = iota
	Lab
	ManagedColour // by an ICC profile, or calibrated grey
	Transparency
	MissingFonts
	OpenTypeFonts
	Layers
	JPEG2000
	JBIG2
	LZW
	DeepImages // with 16 bits to a sample
	TransferCurves
	Halftones
	PostScript
)

// version returns the first version of PDF that allows b.
func (b Breach) version() pdf.Version {
	switch b {
	case Transparency, JBIG2:
		return 4
	case Layers, JPEG2000, DeepImages:
		return 5
	case OpenTypeFonts:
		return 6
	default:
		return pdf.VersionX1a
	}
}

// findings are what a copier has met so far.
type findings struct {
	breaches                                map[Breach]bool
	deviceSpaces, missingFonts, spotColours map[string]bool
	layers                                  []pdf.Layer
	// states holds the copies of the graphics states that content sets.
	states []types.Dict
}

func newFindings() findings {
	return findings{
		breaches: map[Breach]bool{}, deviceSpaces: map[string]bool{}, missingFonts: map[string]bool{}, spotColours: map[string]bool{},
	}
}

var (
	forbiddenNames = map[string]Breach{"DeviceRGB": RGB, "JPXDecode": JPEG2000, "JBIG2Decode": JBIG2, "LZWDecode": LZW}
	managedSpaces  = map[string]Breach{"CalRGB": RGB, "Lab": Lab, "CalGray": ManagedColour, "ICCBased": ManagedColour}
	// notSpotColours are the names of inks that need no further plate.
	notSpotColours = setOf("Cyan Magenta Yellow Black All None")
)

// inspectName looks at a name that is a value, wherever it stands.
func (c *copier) inspectName(name string) {
	if breach, ok := forbiddenNames[name]; ok {
		c.breaches[breach] = true
	}
	if name == "DeviceGray" || name == "DeviceRGB" || name == "DeviceCMYK" {
		c.deviceSpaces[name] = true
	}
}

// inspectArray looks at an array that may be a colour space.
func (c *copier) inspectArray(a types.Array) {
	if len(a) < 2 {
		return
	}
	family := c.name(a[0])
	breach, managed := managedSpaces[family]
	switch {
	case family == "ICCBased" && c.number(c.dict(a[1])["N"], 0) == 3:
		c.breaches[RGB] = true
	case managed:
		c.breaches[breach] = true
	case family == "Separation" || family == "DeviceN":
		for _, ink := range c.list(a[1]) {
			if name := c.name(ink); !notSpotColours[name] {
				c.spotColours[name] = true
			}
		}
	}
}

// A stateKey is a key of a graphics state that can make a breach.
type stateKey struct {
	key    string
	breach Breach
	// harmless reports whether a value has no effect.
	harmless func(f *file, value types.Object) bool
}

func opaque(f *file, value types.Object) bool { return f.number(value, 1) >= 1 }

func always(*file, types.Object) bool { return true }

// named accepts one of some names, or an array of nothing else.
func named(names ...string) func(*file, types.Object) bool {
	return func(f *file, value types.Object) bool {
		return !slices.ContainsFunc(f.list(value), func(o types.Object) bool { return !slices.Contains(names, f.name(o)) })
	}
}

var stateKeys = [...]stateKey{
	{"CA", Transparency, opaque},
	{"ca", Transparency, opaque},
	{"BM", Transparency, named("Normal", "Compatible")},
	{"SMask", Transparency, named("None")},
	{"AIS", Transparency, always},
	{"TK", Transparency, always},
	{"TR", TransferCurves, named("Identity")},
	{"TR2", TransferCurves, named("Identity", "Default")},
}

// inspectState looks at a graphics state that has been copied.
func (c *copier) inspectState(original, copied types.Object) {
	state := c.dict(original)
	for _, s := range stateKeys {
		if state[s.key] != nil && !s.harmless(c.file, state[s.key]) {
			c.breaches[s.breach] = true
		}
	}
	if ref, ok := copied.(types.IndirectRef); ok {
		copied = c.objects[ref.ObjectNumber]
	}
	if d, ok := copied.(types.Dict); ok {
		c.states = append(c.states, d)
	}
}

// removeIdleKeys takes /CA 1 and the like out of the graphics states, where nothing
// sets another value. Programs write them as a matter of course, but PDF 1.3 or
// PDF/X does not have them.
func (c *copier) removeIdleKeys() {
	for _, state := range c.states {
		for _, s := range stateKeys {
			if !c.breaches[s.breach] {
				delete(state, s.key)
			}
		}
	}
}

func (c *copier) inspectDict(d types.Dict) {
	note := func(breach Breach, found bool) {
		if found {
			c.breaches[breach] = true
		}
	}
	kind, subtype := c.name(d["Type"]), c.name(d["Subtype"])
	halftone := c.number(d["HalftoneType"], 1)
	note(Transparency, subtype == "Form" && d["Group"] != nil)
	note(Transparency, subtype == "Image" && (c.dict(d["SMask"]) != nil || c.number(d["SMaskInData"], 0) != 0))
	note(Layers, kind == "OCG" || kind == "OCMD")
	note(DeepImages, subtype == "Image" && c.number(d["BitsPerComponent"], 0) == 16)
	note(Halftones, halftone != 1 && halftone != 5 || d["HalftoneName"] != nil || d["HTP"] != nil)
	note(TransferCurves, d["TransferFunction"] != nil && c.name(d["TransferFunction"]) != "Identity")
	note(PostScript, subtype == "PS" || c.name(d["Subtype2"]) == "PS")
	note(OpenTypeFonts, subtype == "OpenType")
	switch subtype {
	case "Type1", "MMType1", "TrueType", "CIDFontType0", "CIDFontType2":
		descriptor := c.dict(d["FontDescriptor"])
		if descriptor["FontFile"] == nil && descriptor["FontFile2"] == nil && descriptor["FontFile3"] == nil {
			c.breaches[MissingFonts], c.missingFonts[cmp.Or(c.name(d["BaseFont"]), "unnamed")] = true, true
		}
	}
}
