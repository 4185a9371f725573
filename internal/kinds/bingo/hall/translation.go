package hall

import "github.com/tirada/tirada/pkg/render/sheets"

// A translation has every word that is printed.
type translation struct {
	callSheet, cutOutNumbers, checkingBook string
	game, serial, serials, card, cards     string
	code, date, caller, soldFrom, soldTo   string
	board, callOrder, winners              string
	prize, onCall, lastBall, checkedBy     string

	// These are formats or whole sentences.
	balls, set, pageOf, volumeOf    string
	howToCall, howToCut, howToCheck string

	// colours has the names that differ from the English ones.
	colours map[string]string
}

var translations = map[sheets.Language]*translation{
	sheets.English: {
		callSheet: "Call sheet", cutOutNumbers: "Numbers to cut out", checkingBook: "Checking book",
		game: "Game", serial: "Serial", serials: "Serials", card: "Card", cards: "Cards",
		code: "Code", date: "Date", caller: "Caller", soldFrom: "First serial sold", soldTo: "Last serial sold",
		board: "Cross off each ball as it is called", callOrder: "Write the balls in the order called", winners: "Winners",
		prize: "Prize", onCall: "On call", lastBall: "Last ball", checkedBy: "Checked by",

		balls: "%d balls", set: "Set %s", pageOf: "Page %d of %d", volumeOf: "Volume %d of %d",
		howToCall:  "Use a fresh sheet for each game, and keep it as the record.",
		howToCut:   "Print on card, cut along the dashes, and draw from a bag. The line is under the number.",
		howToCheck: "Find the card by its number, compare its code if it has one, and check the calls against this copy. Keep this book from players.",
	},
	sheets.Spanish: {
		callSheet: "Hoja de extracciones", cutOutNumbers: "Números para recortar", checkingBook: "Libro de comprobación",
		game: "Partida", serial: "N.º", serials: "Numeración", card: "Cartón", cards: "Cartones",
		code: "Código", date: "Fecha", caller: "Canta", soldFrom: "Primer número vendido", soldTo: "Último número vendido",
		board: "Tache cada bola al cantarla", callOrder: "Anote las bolas por orden de salida", winners: "Ganadores",
		prize: "Premio", onCall: "Extracción", lastBall: "Última bola", checkedBy: "Comprobado por",

		balls: "%d bolas", set: "Lote %s", pageOf: "Página %d de %d", volumeOf: "Tomo %d de %d",
		howToCall:  "Use una hoja nueva en cada partida y guárdela como acta.",
		howToCut:   "Imprima en cartulina, recorte por la línea de trazos y saque los números de una bolsa. La raya va debajo.",
		howToCheck: "Busque el cartón por su número, compare el código si lo lleva y compruebe las bolas en esta copia. No muestre este libro a los jugadores.",

		colours: map[string]string{
			"blue": "azul", "orange": "naranja", "green": "verde", "yellow": "amarillo", "pink": "rosa", "grey": "gris",
			"olive": "oliva", "brown": "marrón", "red": "rojo", "purple": "morado", "aqua": "turquesa", "maroon": "granate",
			"lime": "lima", "navy": "marino", "gold": "dorado", "lilac": "lila", "sky": "celeste", "black": "negro",
		},
	},
}
