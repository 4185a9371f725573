package paper

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// A vocabulary has the printed words that say what a number means.
type vocabulary struct {
	series, book, game, card, code, sheet string
	serial, set, free                     string
	watermarks                            []string
	// colours translates the English names, and is nil for English.
	colours map[string]string

	// These are in the packing list.
	thousands, of                                     string
	order, date, rules, paper, finishing, uniqueness  string
	carton, serials, manySeries, books, cards, sheets string
	pieces, maker, cut, origin                        string
	// These are parts of its sentences.
	booksOf, stackPiles, uniqueLines, registry, endQuote     string
	balls, on, up, sameNumbers, withCover, reissue, imported string
	oneSide, longEdge, shortEdge, withCovers                 string
	layouts                                                  map[string]string // by the name of the rules
}

var vocabularies = map[string]*vocabulary{
	"en": {
		series: "SERIES", book: "BOOK", game: "Game", card: "CARD", code: "CODE", sheet: "Sheet",
		watermarks: []string{"PROOF", "NOT FOR PLAY"},
		serial:     "SERIAL", set: "Set", free: "FREE",
		pieces: "Pieces", maker: "Maker", cut: "Cut", origin: "Origin",
		balls: "%d balls", on: "%d-on", up: "%d-up", sameNumbers: "same %d numbers", withCover: "and a cover", reissue: "reissue of the order “", imported: "imported from “",
		oneSide: "on one side", longEdge: "the long edge", shortEdge: "the short edge", withCovers: "%s, or %s with the covers",
		thousands: ",", of: "of",
		order: "Order", date: "Date", rules: "Rules", paper: "Paper", finishing: "Finishing", uniqueness: "Uniqueness",
		carton: "Carton", serials: "Serials", manySeries: "Series", books: "Books", cards: "Cards", sheets: "Sheets",
		booksOf: "%s, of %d games", stackPiles: "Stack the piles", uniqueLines: "lines the same 5,", registry: "registry “", endQuote: "”",
		layouts: map[string]string{"spanish": "Spanish", "uk": "UK"},
	},
	"es": {
		series: "SERIE", book: "TALONARIO", game: "Partida", card: "CARTÓN", code: "CÓDIGO", sheet: "Pliego",
		watermarks: []string{"PRUEBA", "NO VÁLIDO"},
		serial:     "HOJA", set: "Lote", free: "LIBRE",
		colours: map[string]string{
			"blue": "azul", "orange": "naranja", "green": "verde", "yellow": "amarillo", "pink": "rosa", "grey": "gris",
			"olive": "oliva", "brown": "marrón", "red": "rojo", "purple": "morado", "aqua": "turquesa", "maroon": "granate",
			"lime": "lima", "navy": "marino", "gold": "dorado", "lilac": "lila", "sky": "celeste", "black": "negro",
		},
		pieces: "Hojas", maker: "Fabricante", cut: "Formato", origin: "Origen",
		balls: "%d bolas", on: "%d por hoja", up: "%d partidas", sameNumbers: "mismos %d números", withCover: "y portada", reissue: "Reedición del pedido «", imported: "importados de «",
		oneSide: "a una cara", longEdge: "el borde largo", shortEdge: "el borde corto", withCovers: "%s, o %s con las portadas",
		thousands: ".", of: "de",
		order: "Pedido", date: "Fecha", rules: "Reglas", paper: "Papel", finishing: "Acabado", uniqueness: "Unicidad",
		carton: "Caja", serials: "Numeración", manySeries: "Series", books: "Talonarios", cards: "Cartones", sheets: "Pliegos",
		booksOf: "%s, de %d partidas", stackPiles: "Apilar los montones", uniqueLines: "líneas con los mismos 5,", registry: "registro «", endQuote: "»",
		layouts: map[string]string{"spanish": "español", "uk": "británico"},
	},
}

func (o *Order) vocabulary() (*vocabulary, error) {
	if words := vocabularies[o.Language]; words != nil {
		return words, nil
	}
	return nil, fmt.Errorf("labels in the language %.20q cannot be read", o.Language)
}

// unit returns the word before a serial.
func (v *vocabulary) unit(o *Order) string {
	switch {
	case o.games() > 1:
		return v.book
	case o.pieceIsSeries():
		return v.series
	}
	return v.serial
}

// colour returns a colour's name as a card has it, or "" for one known by its inks.
func (v *vocabulary) colour(english string) string {
	if v.colours != nil || strings.Contains(english, "/") {
		return strings.ToUpper(v.colours[english])
	}
	return strings.ToUpper(english)
}

func (v *vocabulary) imprint(o *Order) string {
	if o.Set == "" {
		return o.Maker
	}
	return v.set + " " + o.Set + " " + o.Maker
}

// join puts texts together in the order of painting, since a line is several texts
// if it needs a second font.
func join(texts []pdfread.Text) string {
	var all strings.Builder
	for i := range texts {
		all.WriteString(texts[i].Value)
	}
	return all.String()
}

var separators = strings.NewReplacer(" ", "", "·", "")

// compact joins phrases without their spaces and the dots that part them, so that
// text compares equal however it was spaced or wrapped.
func compact(phrases ...string) string {
	var all strings.Builder
	for _, phrase := range phrases {
		all.WriteString(separators.Replace(norm.NFC.String(phrase)))
	}
	return all.String()
}

// isShortFor reports whether printed is whole, or its start with an ellipsis.
func isShortFor(printed, whole string) bool {
	start, shortened := strings.CutSuffix(printed, "...")
	return printed == whole || shortened && strings.HasPrefix(whole, start)
}

// mismatch is the error for something that is printed otherwise than it should be.
func mismatch[Text string | []byte](what, printed string, want Text) error {
	return fmt.Errorf("%s is %s and should be %s", what, quoted(printed), quoted(string(want)))
}

func quoted(text string) string {
	if text == "" {
		return "blank"
	}
	return fmt.Sprintf("%.100q", text)
}
