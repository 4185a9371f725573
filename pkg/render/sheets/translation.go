package sheets

import (
	"strconv"
	"strings"
)

// A Language is that of the labels on cards and in the packing list.
type Language string

// The languages.
const (
	English Language = "en"
	Spanish Language = "es"
)

// A translation has every word that is printed.
type translation struct {
	thousands string

	series, book, game, card, code, sheet, proof, notForPlay string
	serial, set, free                                        string

	packingList, order, date, paper, cutSize, rules, colours, finishing, uniqueness string
	file, carton, serials, sheets, cards, manySeries, books, page                   string
	pieces, maker, cut, perforations, origin, standard                              string

	// These are formats or whole sentences.
	nOfM, booksOf, perSheet, rulesSpanish, rulesUK              string
	piecesPerSheet, balls, on, up, fromTop, fromLeft, withCover string
	oneSide, longEdge, shortEdge                                string
	noCutting, cutAcross, cutAndStack, collated                 string
	withCovers, notPDFX                                         string
	wholeSeries, cardDuplicates, reissue, imported              string
	uniqueCards, uniqueLines, inOrder, inRegistry, duplicates   string
}

var translations = map[Language]*translation{
	English: {
		thousands: ",",

		series: "Series", book: "Book", game: "Game", card: "Card", code: "Code", sheet: "Sheet",
		proof: "PROOF", notForPlay: "NOT FOR PLAY",
		serial: "Serial", set: "Set", free: "FREE",

		packingList: "Packing list", order: "Order", date: "Date", paper: "Paper",
		cutSize: "Cut size", rules: "Rules", colours: "Colours", finishing: "Finishing", uniqueness: "Uniqueness",
		file: "File", carton: "Carton", serials: "Serials", sheets: "Sheets", cards: "Cards",
		manySeries: "Series", books: "Books", page: "Page",
		pieces: "Pieces", maker: "Maker", cut: "Cut", perforations: "Perforations", origin: "Origin", standard: "Standard",

		nOfM: "%s of %s", booksOf: "%s, of %d games each", perSheet: "%v, %d series per sheet",
		rulesSpanish: "90 balls, Spanish layouts", rulesUK: "90 balls, UK layouts",
		piecesPerSheet: "%v, %d pieces per sheet", balls: "%d balls", on: "%d-on", up: "%d-up",
		fromTop: "From the top of a piece: %s.", fromLeft: "From the left of a piece: %s.", withCover: "and a cover",
		withCovers:     "%s, or %s with the covers",
		notPDFX:        "The files are not PDF/X and name no output condition, since the customer's artwork breaks PDF/X-1a. Preflight them. The cards' inks are meant for %s.",
		oneSide:        "Print on one side",
		longEdge:       "Print on both sides, flipping on the long edge",
		shortEdge:      "Print on both sides, flipping on the short edge",
		noCutting:      "%s. The sheets come out in order.",
		cutAcross:      "%s and cut at the marks. Serials run across each sheet, left to right and top to bottom.",
		cutAndStack:    "%s and cut each file on its own, at the marks. Stack the piles left to right and top to bottom, the first on top. Blank pieces end up at the bottom.",
		collated:       "Books are collated: every %d pieces of a pile are one book.",
		uniqueCards:    "No two cards hold the same %d numbers",
		uniqueLines:    "No two cards hold the same 15 numbers, and no two lines the same 5,",
		inOrder:        "%s within this order. It was not compared with any other order.",
		inRegistry:     "%s within this order and all other orders of the registry “%s”.",
		duplicates:     "Series dropped as duplicates before printing: %s.",
		wholeSeries:    "Each series holds 1 to 90 once.",
		cardDuplicates: "Cards dropped as duplicates before printing: %s.",
		reissue:        "A reissue of the order “%s”: these are the same cards. Do not sell both for one game.",
		imported:       "The cards are another maker's, imported from “%s”.",
	},
	Spanish: {
		thousands: ".",

		series: "Serie", book: "Talonario", game: "Partida", card: "Cartón", code: "Código", sheet: "Pliego",
		proof: "PRUEBA", notForPlay: "NO VÁLIDO",
		serial: "Hoja", set: "Lote", free: "LIBRE",

		packingList: "Lista de embalaje", order: "Pedido", date: "Fecha", paper: "Papel",
		cutSize: "Tamaño final", rules: "Reglas", colours: "Colores", finishing: "Acabado", uniqueness: "Unicidad",
		file: "Archivo", carton: "Caja", serials: "Numeración", sheets: "Pliegos", cards: "Cartones",
		manySeries: "Series", books: "Talonarios", page: "Página",
		pieces: "Hojas", maker: "Fabricante", cut: "Formato", perforations: "Trepado", origin: "Origen", standard: "Norma",

		nOfM: "%s de %s", booksOf: "%s, de %d partidas cada uno", perSheet: "%v, %d series por pliego",
		rulesSpanish: "90 bolas, cartón español", rulesUK: "90 bolas, cartón británico",
		piecesPerSheet: "%v, %d hojas por pliego", balls: "%d bolas", on: "%d por hoja", up: "%d partidas",
		fromTop: "Desde el borde superior de la hoja: %s.", fromLeft: "Desde el borde izquierdo: %s.", withCover: "y portada",
		withCovers:     "%s, o %s con las portadas",
		notPDFX:        "Los archivos no son PDF/X ni indican condición de impresión, porque el diseño del cliente no cumple PDF/X-1a. Revisarlos antes de imprimir. Las tintas de los cartones son para %s.",
		oneSide:        "Imprimir a una cara",
		longEdge:       "Imprimir a doble cara, con volteo por el borde largo",
		shortEdge:      "Imprimir a doble cara, con volteo por el borde corto",
		noCutting:      "%s. Los pliegos salen en orden.",
		cutAcross:      "%s y cortar por las marcas. La numeración recorre cada pliego de izquierda a derecha y de arriba abajo.",
		cutAndStack:    "%s y cortar cada archivo por separado, por las marcas. Apilar los montones de izquierda a derecha y de arriba abajo, con el primero encima. Las hojas en blanco quedan al fondo.",
		collated:       "Los talonarios salen alzados: cada %d hojas de un montón forman uno.",
		uniqueCards:    "No hay dos cartones con los mismos %d números",
		uniqueLines:    "No hay dos cartones con los mismos 15 números, ni dos líneas con los mismos 5,",
		inOrder:        "%s en este pedido. No se ha comparado con ningún otro pedido.",
		inRegistry:     "%s en este pedido y los demás pedidos del registro «%s».",
		duplicates:     "Series descartadas por repetidas antes de imprimir: %s.",
		wholeSeries:    "Cada serie contiene una vez los números del 1 al 90.",
		cardDuplicates: "Cartones descartados por repetidos antes de imprimir: %s.",
		reissue:        "Reedición del pedido «%s»: son los mismos cartones. No vender ambos para una misma partida.",
		imported:       "Los cartones son de otro fabricante, importados de «%s».",
	},
}

// count returns a quantity with its thousands set apart.
func (p *translation) count(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + p.thousands + digits[at:]
	}
	return digits
}

const separator = "  ·  "

// joined sets phrases side by side, leaving out the empty ones.
func joined(phrases ...string) string {
	var kept []string
	for _, phrase := range phrases {
		if phrase != "" {
			kept = append(kept, phrase)
		}
	}
	return strings.Join(kept, separator)
}
