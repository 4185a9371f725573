package wordlist

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

// The titles that say what a column or sheet holds, in the languages that have rules.
var (
	// genericHeading heads a list and is no title for it.
	genericHeading = titles(`words?|word list|palabras?|kelime(ler)?|wörter|mots|parole|woorden|słowa|palavras?|слова|λέξεις`)

	wordTitle = titles(`(words?|word ?list|hidden words?|keywords?|terms?|answers?|entry|entries|vocab|vocabulary|` +
		`palabras?|t[eé]rminos?|respuestas?|kel[iİ]me(ler)?|sözcük(ler)?|cevap|wort|wörter|begriffe?|antwort|lösung|mots?|termes?|réponses?|` +
		`parol[ae]|termine|risposta|woord(en)?|antwoord|słow[oa]|wyrazy?|hasło|palavras?|termos?|respostas?|ord|svar|` +
		`слов[оа]|ответ|відповідь|λ[έε]ξ(η|εις))( ?\d+)?`)
	clueTitle = titles(`clues?|hints?|definitions?|meanings?|descriptions?|questions?|translations?|notes?|` +
		`pistas?|definici[oó]n(es)?|significados?|descripci[oó]n|pregunta|[iİ]pucu|tan[ıi]m|anlam[ıi]?|aç[ıi]klama|soru|` +
		`hinweise?|bedeutung|beschreibung|erklärung|frage|indices?|définitions?|indizio?|definizion[ei]|significato|` +
		`aanwijzing|omschrijving|definitie|betekenis|wskazówka|podpowiedź|definicja|znaczenie|dicas?|definição|ledtråd(ar)?|betydelse|` +
		`подсказка|определение|значение|підказка|визначення|значення|ορισμ[όο]ς|στοιχε[ίι]ο|σημασ[ίι]α`)
	themeTitle = titles(`themes?|topics?|category|categories|subjects?|groups?|lists?|titles?|puzzles?|` +
		`tem(a|as|i|at)|categor[ií]as?|konu|kategor(i|İ|ie|ia)|thema|themen|thèmes?|catégorie|sujet|argomento|onderwerp|categorie|ämne|` +
		`тема|категория|категорія|θ[έε]μα|κατηγορ[ίι]α`)

	notesTitle = titles(`notes?|read ?me|instructions|comments|remarks|notas|instrucciones|notlar|notizen|anleitung|remarques|istruzioni|` +
		`notities|notatki|instruções|anteckningar|заметки|примечания|нотатки|σημειώσεις`)
)

// unnamedSheet matches the names that spreadsheets give to new sheets.
var unnamedSheet = regexp.MustCompile(`(?i)^(sheet|hoja|sayfa|tabelle|feuil|feuille|foglio|planilha|folha|blad|arkusz|лист|аркуш|φύλλο) ?\d*$`)

func titles(alternatives string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(` + alternatives + `):?$`)
}

// sameTitle ignores case, and spaces that cannot be seen.
func sameTitle(a, b string) bool {
	return strings.EqualFold(spreadsheet.CleanText(a), spreadsheet.CleanText(b))
}

// quoteAll lists the first few names for a message.
func quoteAll(names []string) string {
	const shown = 12
	var quoted []string
	for _, name := range names[:min(shown, len(names))] {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	if len(names) > shown {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
