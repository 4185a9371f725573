package pdftest

import (
	"encoding/json"
	"strings"
)

// A dictionary is a PDF dictionary as qpdf writes it in JSON: names keep their
// slash, text starts with "u:", and a reference reads "12 0 R".
type dictionary = map[string]any

// An object is a numbered object: a plain value, or a stream.
type object struct {
	Value  any
	Stream struct {
		Dict dictionary
		Data []byte // decoded
	}
}

type objectTable struct {
	version string
	pages   []string          // references, in order
	byName  map[string]object // "trailer", or "obj:" and a reference
}

func (p *PDF) table() *objectTable {
	p.t.Helper()
	if p.objects != nil {
		return p.objects
	}
	var dump struct {
		Pages []struct{ Object string }
		QPDF  [2]json.RawMessage
	}
	var header struct{ PDFVersion string }
	table := new(objectTable)
	text := p.output("qpdf", "--json=2", "--json-key=pages", "--json-key=qpdf", "--json-stream-data=inline", p.path)
	must(p.t, json.Unmarshal(text, &dump))
	must(p.t, json.Unmarshal(dump.QPDF[0], &header))
	must(p.t, json.Unmarshal(dump.QPDF[1], &table.byName))
	table.version = header.PDFVersion
	for _, page := range dump.Pages {
		table.pages = append(table.pages, page.Object)
	}
	p.objects = table
	return table
}

// resolve follows a reference. A stream stands for its dictionary.
func (o *objectTable) resolve(value any) any {
	reference, _ := value.(string)
	target, ok := o.byName["obj:"+reference]
	switch {
	case !ok:
		return value
	case target.Stream.Dict != nil:
		return target.Stream.Dict
	}
	return target.Value
}

// get follows keys through nested dictionaries, and returns nil if one is absent.
func (o *objectTable) get(from any, keys ...string) any {
	for _, key := range keys {
		entries, _ := o.resolve(from).(dictionary)
		from = entries[key]
	}
	return o.resolve(from)
}

func (o *objectTable) trailer(keys ...string) any { return o.get(o.byName["trailer"].Value, keys...) }

// inherited returns an entry of a page, or of the nearest node above it.
func (o *objectTable) inherited(page any, key string) any {
	for node := page; node != nil; node = o.get(node, "/Parent") {
		if value := o.get(node, key); value != nil {
			return value
		}
	}
	return nil
}

// content returns the drawing operators of a page.
func (o *objectTable) content(page string) []byte {
	entries, _ := o.resolve(page).(dictionary)
	streams, isList := o.resolve(entries["/Contents"]).([]any)
	if !isList {
		streams = []any{entries["/Contents"]}
	}
	var content []byte
	for _, stream := range streams {
		reference, _ := stream.(string)
		content = append(append(content, o.byName["obj:"+reference].Stream.Data...), '\n')
	}
	return content
}

// text returns a PDF string's text, or "" for any other value.
func text(value any) string {
	if s, _ := value.(string); strings.HasPrefix(s, "u:") {
		return s[len("u:"):]
	}
	return ""
}

// A Page has the boxes of a page. One that the file lacks is the zero Box.
type Page struct{ Media, Bleed, Trim Box }

// Pages returns every page's boxes.
func (p *PDF) Pages() []Page {
	p.t.Helper()
	table := p.table()
	pages := make([]Page, len(table.pages))
	for i, page := range table.pages {
		pages[i] = table.boxes(page)
	}
	return pages
}

func (o *objectTable) boxes(page string) Page {
	media := corners(o.inherited(page, "/MediaBox"))
	fromTopLeft := func(c [4]float64) Box {
		if c == [4]float64{} {
			return Box{}
		}
		return Box{c[0] - media[0], media[3] - c[3], c[2] - media[0], media[3] - c[1]}
	}
	return Page{fromTopLeft(media), fromTopLeft(corners(o.get(page, "/BleedBox"))), fromTopLeft(corners(o.get(page, "/TrimBox")))}
}

func corners(value any) (c [4]float64) {
	if numbers, _ := value.([]any); len(numbers) == len(c) {
		for i, n := range numbers {
			c[i], _ = n.(float64)
		}
	}
	return c
}

// Info returns a text entry of the file's information, such as "Title".
func (p *PDF) Info(key string) string {
	p.t.Helper()
	return text(p.table().trailer("/Info", "/"+key))
}

// Condition returns the identifier of the output condition, such as FOGRA39.
func (p *PDF) Condition() string {
	p.t.Helper()
	table := p.table()
	intents, _ := table.trailer("/Root", "/OutputIntents").([]any)
	if len(intents) == 0 {
		return ""
	}
	return text(table.get(intents[0], "/OutputConditionIdentifier"))
}
