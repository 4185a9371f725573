package pdftest

import "testing"

func TestAnSVGMayOnlyDraw(t *testing.T) {
	read := func(body string) error { return (&SVG{content: []byte("<svg>" + body + "</svg>")}).read() }
	if err := read(`<g id="a"/><use href="#a"/><text>&lt;script&gt;</text>`); err != nil {
		t.Errorf("a sound file: %v", err)
	}
	for _, planted := range []string{
		`<script/>`, `<g onload="x"/>`, `<use href="#missing"/>`, `<image href="logo.png"/>`, `<path fill="url(other.svg#a)"/>`,
		`<style>@import "a.css"</style>`, `<text>a < b</text>`, `<g>`, `<!-- -->`, `<g id="a"/><g id="a"/>`, "<text>\x01</text>",
	} {
		if read(planted) == nil {
			t.Errorf("%s passes", planted)
		}
	}
}
