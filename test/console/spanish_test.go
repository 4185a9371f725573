package console

import (
	"bytes"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/pkg/jobs"
)

var (
	shownNote    = regexp.MustCompile(`(?s)<p class="note (?:error|warning)">(.*?)</p>`)
	shownSummary = regexp.MustCompile(`(?s)<div class="summary">(.*?)</div>`)
	// notOurWords matches tags, and quotations of what the user gave.
	notOurWords = regexp.MustCompile(`<[^>]*>|"(?:[^"\\]|\\.)*"`)
	// englishWords are in nearly every English clause, and in no Spanish one.
	englishWords = regexp.MustCompile(`(?i)(^|[ (])(the|is|are|was|of|and|with|not|it|its|for|that|or|to|in|use|give|has|unknown|invalid|unexpected|cards|words)([ ,;.)]|$)|(^| )--[a-z]`)
)

// inSpanish returns what a pattern finds on a page for a Spanish reader, who must find no English there.
func inSpanish(t *testing.T, c *consoletest.Console, request *http.Request, shown *regexp.Regexp) string {
	t.Helper()
	request.Header.Set("Accept-Language", "es-ES,es;q=0.9")
	var texts []string
	for _, match := range shown.FindAllSubmatch(c.Send(request).Body, -1) {
		texts = append(texts, html.UnescapeString(string(match[1])))
	}
	text := strings.Join(texts, "\n")
	if englishWords.MatchString(notOurWords.ReplaceAllString(text, " ")) {
		t.Errorf("not wholly in Spanish: %s", text)
	}
	return text
}

// formRequest fills in a form from a query. A key such as logo@a.png is an uploaded file.
func formRequest(t *testing.T, c *consoletest.Console, kind, query string) *http.Request {
	values, err := url.ParseQuery(query)
	must(t, err)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for key := range values {
		if field, name, isFile := strings.Cut(key, "@"); isFile {
			file, err := form.CreateFormFile(field, name)
			must(t, err)
			_, err = io.WriteString(file, values.Get(key))
			must(t, err)
		} else {
			must(t, form.WriteField(key, values.Get(key)))
		}
	}
	must(t, form.Close())
	request := c.NewRequest("POST /new/"+kind, &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	return request
}

func TestWrongInputsAreExplainedInSpanish(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	const words = "list@fruta.txt=pera%0Amanzana%0Auva&"
	for kind, cases := range map[string][]struct{ query, want string }{
		"bingo": {
			{"", "cuántos"},
			{"series=mil", "no es un número entero"},
			{"series=1.000", "no es un número entero"},
			{"series=--cards", `"--cards" no es`},
			{"series=0", "límites"},
			{"series=99999999", "límites"},
			{"series=10&cards=60", "solo uno"},
			{"balls=75&series=10", "van en series"},
			{"balls=30&cards=2000000", "1.728.000"},
			{"series=10&on=5", "no se corta"},
			{"balls=75&cards=10&on=6", "4 cartones"},
			{"series=10&paper=folio", "apel desconocido"},
			{"series=10&paper=20x20mm", "papel"},
			{"series=10&bleed=tres", "no es una medida"},
			{"series=10&bleed=5cm", "límites"},
			{"series=10&colour=fucsia", "olor desconocido"},
			{"series=10&colours=red,red", "mismo color"},
			{"series=10&games=3&colours=red,blue", "otros tantos"},
			{"series=10&series-per-sheet=12", "pequeñas"},
			{"series=10&cut-size=A3", "no cabe"},
			{"series=10&first-serial=next", "registro"},
			{"series=10&first-serial=siguiente", "palabra next"},
			{"series=10&registry=peña del año", "nombre válido"},
			{"series=10&order=fiestas 2027", "nombre válido"},
			{"series=10&title=Bingo 🎉", "emoji"},
			{"series=10&title=" + strings.Repeat("Gran bingo ", 30), "demasiado largo"},
			{"series=10&logo@escudo.gif=GIF89a", "PNG ni JPEG"},
			{"series=10&font@letra.woff=wOFF0000", "fuente web"},
			{"series=10&artwork@cartel.docx=PK&card-area=20mm,90mm,170x180mm", "no es un PDF"},
			{"series=10&card-area=centro", "no es un área"},
			{"series=10&data-only=true&proof=true", "no se imprime"},
			{"series=10&data-only=true&title=Fiestas&price=2", "«Título»"},
			{"series=40000&unique=lines", "se agotan"},
			{"cards-from.order=verano", "verano"},
			{"cards-from@mis cartones.csv=1,2,3", "cartones.csv:1: esta fila de 3 celdas"},
			{"cards-from@p.csv=1,2,3,11,12,13,21,22,23%0A1,11,21,2,12,22,3,13,x", "no caen en las columnas"},
		},
		"wordsearch": {
			{"", "0 listas"},
			{"list@vacía.txt=%0A", "no tiene palabras"},
			{"list@a.txt=otorrinolaringólogo%0Aojo&size=10", "19 letras"},
			{"list@a.txt=pera%0Auva%0APera", "repite"},
			{"list@a.txt=pera%0Ay%0Auva", "demasiado corta"},
			{"list@a.txt=pera%0Auva%0Asol☀", "no es una letra"},
			{"list@a.txt=pera%0Api%F1a%0Auva", "no está en UTF-8"},
			{"list@a.pdf=%25PDF-1.4", "es un PDF"},
			{"list@a.csv=palabra,pista%0Apera,fruta&words=nombre", "no existe la columna"},
			{words + "size=grande", "no es un tamaño"},
			{words + "size=500", "cuadrícula"},
			{words + "directions=fácil", "no es una dirección"},
			{words + "count=0", "límites"},
			{words + "answers-per-page=9", "límites"},
			{words + "size=60&paper=A5&large-print=true", "demasiado pequeña"},
			{words + "encoding=ansi2", "codificación"},
			{words + "kdp=true&title=Frutas&author=Tirada", "KDP encuaderna"},
			{words + "shape=star&size=3", "cuadrícula"},
			{words + "list-shows=clues", "no tiene pista"},
			{words + "shape-file@forma.txt=...", "ninguna forma"},
		},
		"levels": {
			{"range=100-1", "al revés"},
			{"range=1 a 100", "intervalo"},
			{"range=1-1,500", "coma"},
			{"range=1-5&box=grande", "no es una caja"},
			{"range=1-5&match=3&tray=2", "tríos"},
			{"range=1-5&rule=classic&tray=5", "no tiene bandeja"},
			{"range=1-5&fail-on=changed", "barrido anterior"},
			{"range=1-5&redeal=fallidos", "alor desconocido"},
			{"plan@plan.csv=nivel,objetivo%0A1-5,50%25", "títulos"},
			{"plan@plan.csv=level,target%0A1-5,150%25", "100%"},
			{"range=1-9&plan@plan.csv=level,target%0A1-5,50%25", "hueco"},
			{`pack@p.json={"level":1,"tiles":[[0,0`, "cortado"},
			{"range=1-5&layouts@x.layout=hola", "esqueletos"},
		},
	} {
		for _, wrong := range cases {
			got := inSpanish(t, c, formRequest(t, c, kind, wrong.query), shownNote)
			if !strings.Contains(got, wrong.want) {
				t.Errorf("%s with %q: %q lacks %q", kind, wrong.query, got, wrong.want)
			}
		}
	}
}

func TestSummariesAndRefusalsOfOrdersAreInSpanish(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	place := func(kind, query string) *http.Request { return formRequest(t, c, kind, query+"&intent=place") }
	for _, order := range []struct{ kind, query, want string }{
		{"bingo", "series=2&games=2&registry=club", "Talonarios: 2, de 2 partidas"},
		{"wordsearch", "list@fruta.txt=pera%0Auva", "1 pasatiempo de 2 palabras"},
		{"levels", "range=1-2&match=3", "tríos"},
	} {
		c.Send(place(order.kind, order.query+"&order="+order.kind))
		c.AwaitState(jobs.Name(order.kind), orders.Complete)
		got := inSpanish(t, c, c.NewRequest("GET /orders/"+order.kind, nil), shownSummary)
		if !strings.Contains(got, order.want) {
			t.Errorf("%q lacks %q", got, order.want)
		}
	}
	for want, request := range map[string]*http.Request{
		"ya existe con":              place("bingo", "series=3&games=2&registry=club&order=bingo"),
		"contiene cartones de 90":    place("bingo", "balls=75&cards=6&on=6&registry=club&order=other"),
		"ya tiene los números de":    place("bingo", "series=1&registry=club&order=second"),
		"queda fuera del pedido":     c.NewRequest("GET /orders/bingo/reprint?numbers=900", nil),
		"no tiene cartones de bingo": place("bingo", "cards-from.order=levels&order=third"),
	} {
		got := inSpanish(t, c, request, shownNote)
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}
