package pdftest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Preflight fails the test unless qpdf --check is clean, pdffonts finds every
// font embedded, and the file has the keys and boxes of PDF/X-1a:2001 and
// nothing that it forbids. The rules are those that open preflight tools apply;
// they were not taken from the text of ISO 15930-1.
func (p *PDF) Preflight() {
	p.t.Helper()
	const most = 10
	if found := p.faults(); len(found) > 0 {
		p.t.Errorf("the preflight found %d faults:\n%s", len(found), strings.Join(found[:min(len(found), most)], "\n"))
	}
}

// PreflightPlain fails the test unless qpdf --check is clean and the file is a
// plain PDF of a version such as "1.4", which makes no claim to be PDF/X.
func (p *PDF) PreflightPlain(version string) {
	p.t.Helper()
	p.output("qpdf", "--check", p.path)
	if got := p.table().version; got != version {
		p.t.Errorf("the version is %s, not %s", got, version)
	}
	if claim := p.Info("GTS_PDFXVersion") + p.Info("GTS_PDFXConformance") + p.Condition(); claim != "" {
		p.t.Errorf("the file claims to be PDF/X: %s", claim)
	}
}

func (p *PDF) faults() []string {
	p.t.Helper()
	if _, err := p.run("qpdf", "--check", p.path); err != nil {
		return []string{err.Error()}
	}
	check := preflight{objectTable: p.table()}
	check.document()
	check.outputIntent()
	for i, page := range check.pages {
		check.page(fmt.Sprintf("page %d", i+1), page)
	}
	for name, object := range check.byName {
		check.object(name, object)
	}
	fonts, err := p.fonts()
	check.require(err == nil, "%v", err)
	for _, font := range fonts {
		check.require(font.Embedded, "the font %s is not embedded", font.Name)
	}
	slices.Sort(check.faults)
	return slices.Compact(check.faults)
}

type preflight struct {
	*objectTable
	faults []string
}

func (p *preflight) require(holds bool, fault string, args ...any) {
	if !holds {
		p.faults = append(p.faults, fmt.Sprintf(fault, args...))
	}
}

var dateSyntax = regexp.MustCompile(`^D:\d{14}(Z|[+-]\d\d'\d\d')?$`)

func (p *preflight) document() {
	info := func(key string) string { return text(p.trailer("/Info", key)) }
	id, _ := p.trailer("/ID").([]any)
	p.require(p.version == "1.3", "the version is %s, not 1.3", p.version)
	p.require(len(id) == 2, "the trailer has no /ID")
	p.require(len(p.pages) > 0, "there are no pages")
	p.require(strings.TrimSpace(info("/Title")) != "", "there is no /Title")
	p.require(dateSyntax.MatchString(info("/CreationDate")), "/CreationDate is not a date")
	p.require(dateSyntax.MatchString(info("/ModDate")), "/ModDate is not a date")
	p.require(p.trailer("/Info", "/Trapped") == "/False", "/Trapped is not /False")
	p.require(info("/GTS_PDFXVersion") == "PDF/X-1:2001", "/GTS_PDFXVersion is not PDF/X-1:2001")
	p.require(info("/GTS_PDFXConformance") == "PDF/X-1a:2001", "/GTS_PDFXConformance is not PDF/X-1a:2001")
}

func (p *preflight) outputIntent() {
	intents, _ := p.trailer("/Root", "/OutputIntents").([]any)
	p.require(len(intents) == 1, "there are %d output intents, not one", len(intents))
	for _, intent := range intents {
		p.require(p.get(intent, "/S") == "/GTS_PDFX", "the output intent is not /GTS_PDFX")
		for _, key := range []string{"/OutputConditionIdentifier", "/Info", "/RegistryName"} {
			p.require(text(p.get(intent, key)) != "", "the output intent has no %s", key)
		}
	}
}

func (p *preflight) page(where, page string) {
	boxes := p.boxes(page)
	for name, box := range map[string]Box{"MediaBox": boxes.Media, "BleedBox": boxes.Bleed, "TrimBox": boxes.Trim} {
		p.require(box.Width() > 0 && box.Height() > 0, "%s has no %s", where, name)
	}
	p.require(boxes.Bleed.Contains(boxes.Trim), "%s has its TrimBox outside its BleedBox", where)
	p.require(boxes.Media.Contains(boxes.Bleed), "%s has its BleedBox outside its MediaBox", where)
	p.drawing(where, p.content(page), p.inherited(page, "/Resources"))
}

// maxArray is the longest array that a reader of PDF 1.3 need hold.
const maxArray = 8191

// forbidden has the names that may occur nowhere, as a key or as a value.
var forbidden = map[string]string{
	"/DeviceRGB": "RGB", "/CalRGB": "RGB",
	"/CalGray": "managed colour", "/Lab": "managed colour", "/ICCBased": "managed colour",
	"/Transparency": "transparency", "/SMask": "transparency", "/CA": "transparency", "/ca": "transparency", "/BM": "transparency",
	"/OpenAction": "an action", "/AA": "an action", "/Action": "an action", "/JavaScript": "an action",
	"/Annots": "annotations", "/AcroForm": "a form to fill in", "/EmbeddedFiles": "an attachment",
	"/Encrypt": "encryption", "/ObjStm": "an object stream", "/XRef": "a cross-reference stream",
	"/TR": "a transfer function", "/TR2": "a transfer function", "/PS": "PostScript",
	"/ArtBox": "an ArtBox beside its TrimBox",
}

func (p *preflight) object(where string, o object) {
	p.names(where, o.Value)
	p.names(where, o.Stream.Dict)
	if o.Stream.Dict["/Subtype"] == "/Form" {
		p.drawing(where, o.Stream.Data, o.Stream.Dict["/Resources"])
	}
}

func (p *preflight) names(where string, value any) {
	switch value := value.(type) {
	case string:
		p.require(forbidden[value] == "", "%s has %s (%s)", where, forbidden[value], value)
	case []any:
		p.require(len(value) <= maxArray, "%s has an array of more than %d entries", where, maxArray)
		for _, element := range value {
			p.names(where, element)
		}
	case dictionary:
		for key, entry := range value {
			p.names(where, key)
			p.names(where, entry)
		}
	}
}
