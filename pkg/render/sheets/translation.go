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

	packingList, order, date, paper, cutSize, rules, colours, finishing, uniqueness string
	file, carton, serials, sheets, cards, manySeries, books, page                   string

	// These are formats or whole sentences.
	nOfM, booksOf, perSheet, rulesSpanish, rulesUK            string
	noCutting, cutAcross, cutAndStack, collated               string
	uniqueCards, uniqueLines, inOrder, inRegistry, duplicates string
}

var translations = map[Language]*translation{
	English: {
		thousands: ",",

		series: "Series", book: "Book", game: "Game", card: "Card", code: "Code", sheet: "Sheet",
		proof: "PROOF", notForPlay: "NOT FOR PLAY",

		packingList: "Packing list", order: "Order", date: "Date", paper: "Paper",
		cutSize: "Cut size", rules: "Rules", colours: "Colours", finishing: "Finishing", uniqueness: "Uniqueness",
		file: "File", carton: "Carton", serials: "Serials", sheets: "Sheets", cards: "Cards",
		manySeries: "Series", books: "Books", page: "Page",

		nOfM: "%s of %s", booksOf: "%s, of %d games each", perSheet: "%v, %d series per sheet",
		rulesSpanish: "90 balls, Spanish layouts", rulesUK: "90 balls, UK layouts",
		noCutting:   "Print on one side. The sheets come out in order.",
		cutAcross:   "Print on one side and cut at the marks. Serials run across each sheet, left to right and top to bottom.",
		cutAndStack: "Print on one side and cut each file on its own, at the marks. Stack the piles left to right and top to bottom, the first on top. Blank pieces end up at the bottom.",
		collated:    "Books are collated: every %d pieces of a pile are one book.",
		uniqueCards: "No two cards hold the same 15 numbers",
		uniqueLines: "No two cards hold the same 15 numbers, and no two lines the same 5,",
		inOrder:     "%s within this order. It was not compared with any other order.",
		inRegistry:  "%s within this order and all other orders of the registry “%s”.",
		duplicates:  "Each series holds 1 to 90 once. Series dropped as duplicates before printing: %s.",
	},
	Spanish: {
		thousands: ".",

		series: "Serie", book: "Talonario", game: "Partida", card: "Cartón", code: "Código", sheet: "Pliego",
		proof: "PRUEBA", notForPlay: "NO VÁLIDO",

		packingList: "Lista de embalaje", order: "Pedido", date: "Fecha", paper: "Papel",
		cutSize: "Tamaño final", rules: "Reglas", colours: "Colores", finishing: "Acabado", uniqueness: "Unicidad",
		file: "Archivo", carton: "Caja", serials: "Numeración", sheets: "Pliegos", cards: "Cartones",
		manySeries: "Series", books: "Talonarios", page: "Página",

		nOfM: "%s de %s", booksOf: "%s, de %d partidas cada uno", perSheet: "%v, %d series por pliego",
		rulesSpanish: "90 bolas, cartón español", rulesUK: "90 bolas, cartón británico",
		noCutting:   "Imprimir a una cara. Los pliegos salen en orden.",
		cutAcross:   "Imprimir a una cara y cortar por las marcas. La numeración recorre cada pliego de izquierda a derecha y de arriba abajo.",
		cutAndStack: "Imprimir a una cara y cortar cada archivo por separado, por las marcas. Apilar los montones de izquierda a derecha y de arriba abajo, con el primero encima. Las hojas en blanco quedan al fondo.",
		collated:    "Los talonarios salen alzados: cada %d hojas de un montón forman uno.",
		uniqueCards: "No hay dos cartones con los mismos 15 números",
		uniqueLines: "No hay dos cartones con los mismos 15 números, ni dos líneas con los mismos 5,",
		inOrder:     "%s en este pedido. No se ha comparado con ningún otro pedido.",
		inRegistry:  "%s en este pedido y los demás pedidos del registro «%s».",
		duplicates:  "Cada serie contiene una vez los números del 1 al 90. Series descartadas por repetidas antes de imprimir: %s.",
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

// joined sets phrases side by side, leaving out the empty ones.
func joined(phrases ...string) string {
	var kept []string
	for _, phrase := range phrases {
		if phrase != "" {
			kept = append(kept, phrase)
		}
	}
	return strings.Join(kept, "  ·  ")
}
