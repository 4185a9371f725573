package i18n

import (
	"fmt"
	"go/ast"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/language"
)

// joinedFile has the messages and phrases that the code puts together from several literals.
const joinedFile = "messages_joined.json"

func loadSpanish(t testing.TB) *Language {
	all, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	return all.Match("es")
}

func codeLiterals(t *testing.T) []string {
	literals := map[string]bool{}
	for _, folder := range []string{"internal", "pkg"} {
		eachGoNode(t, folder, func(node ast.Node) {
			if text, ok := literalOf(node); ok {
				literals[text] = true
			}
		})
	}
	return slices.Sorted(maps.Keys(literals))
}

func TestMessagesAreRecognised(t *testing.T) {
	spanish := loadSpanish(t)
	for name, c := range map[string]struct{ english, want string }{
		"an option before": {
			`--cards: "x" is not a whole number; write digits alone, as in 10000`,
			`--cards: "x" no es un número entero; escribe solo cifras, como en 10000`,
		},
		"a place before a name, and a cure after": {
			`my words.txt:7: "otorrinolaringólogo" has 19 letters and the grid is 15 × 15; use --size 19 or more`,
			`my words.txt:7: "otorrinolaringólogo" tiene 19 letras y la cuadrícula es de 15 × 15; pon 19 o más en --size`,
		},
		"a place that reads like a format": {
			"cats or dogs: the list has no words",
			"cats or dogs: la lista no tiene palabras",
		},
		"nested causes": {
			`perm.csv:3: this is not a card of 75 balls: "x" in cell 4 is not a number from 1 to 75; correct the row, or delete it`,
			`perm.csv:3: esto no es un cartón de 75 bolas: "x", en la celda 4, no es un número del 1 al 75; corrige la fila o bórrala`,
		},
		"a message in quotes": {
			`"a\": the list has no words; 1,200 cards" is neither true nor false`,
			`"a\": the list has no words; 1,200 cards" no es ni true ni false`,
		},
		"a name that is also a phrase": {
			"order cards is not complete; wait for it, or retry it",
			"el pedido cards no está completo; espera a que acabe o reanúdalo",
		},
		"a list of levels that looks like a grouped number": {
			"the sweep has no level 5,200; name only levels that it has",
			"el barrido no tiene el nivel 5,200; indica solo niveles que tenga",
		},
		"counted nouns and lines": {
			"From the perm big set.csv: 1,200 cards of 75 balls.\nfarm animals: 1 puzzle of 12 words with 1 clue, 15 × 15.",
			"De la colección big set.csv: 1.200 cartones de 75 bolas.\nfarm animals: 1 pasatiempo de 12 palabras con 1 pista, 15 × 15.",
		},
		"sentences, in which serials are not grouped": {
			"Books: 12,000, of 3 games each. Card numbers: 1 to 216000. ",
			"Talonarios: 12.000, de 3 partidas cada uno. Números de cartón: del 1 al 216000. ",
		},
		"a unit, or none": {
			"0 is out of range; use 1 to 18 cards on a piece\n0 is out of range; use 1 to 6",
			"0 está fuera de los límites; usa de 1 a 18 cartones por hoja\n0 está fuera de los límites; usa de 1 a 6",
		},
		"an unknown cause that is a clause": {
			"the picture cannot be read (png: invalid checksum); save it again as PNG or JPEG",
			"no se puede leer la imagen (png: invalid checksum); vuelve a guardarla como PNG o JPEG",
		},
		"an unknown phrase within a clause": {
			"--logo: the export has nothing for a hall or a verifier, since the moon is full",
			"--logo: the export has nothing for a hall or a verifier, since the moon is full",
		},
	} {
		if got := spanish.Message(c.english); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestLooseFormatsLeaveOtherMessagesAlone(t *testing.T) {
	l := &Language{Tag: language.Spanish, patterns: compilePatterns(map[string]string{
		"%s: %w": "%s → %w", "%s of %s": "%s de %s", "order %s": "el pedido %s", "%s is %s": "%s es %+s",
	})}
	for _, english := range []string{"disk: it is full", "the end of the file", "order spring has gone", "sky is blue", "order form.txt: bad"} {
		if got := l.Message(english); got != english {
			t.Errorf("%q became %q", english, got)
		}
	}
	if got := l.Message("A4 of 3 mm"); got != "A4 de 3 mm" {
		t.Errorf("a message that fits became %q", got)
	}
}

// sampleOf returns an argument for a verb, and what should become of it.
func sampleOf(v verb) (english, spanish string) {
	n := strconv.Itoa(70 + v.argument)
	switch {
	case v.isPhrase:
		return n + " cards", n + " cartones"
	case v.letter == 'q':
		english = `"the list has no words; or: ` + n + `"`
	case v.letter == 'd' || v.letter == 'f':
		english = n
	default:
		english = "X" + n
	}
	return english, english
}

func englishSample(v verb) string { english, _ := sampleOf(v); return english }

func TestEveryFormatComesOutAsItsOwnTranslation(t *testing.T) {
	spanish := loadSpanish(t)
	for _, p := range spanish.patterns {
		// A phrase that follows other text at once brings its own space.
		sample := func(v verb) (string, string) {
			i := slices.IndexFunc(p.english.verbs, func(e verb) bool { return e.argument == v.argument })
			english, translated := sampleOf(p.english.verbs[i])
			if before := p.english.literals[i]; p.english.verbs[i].isPhrase && (i > 0 || before != "") && !strings.HasSuffix(before, " ") && !strings.HasSuffix(before, "(") {
				return " " + english, " " + translated
			}
			return english, translated
		}
		english := p.english.fill(func(v verb) string { text, _ := sample(v); return text })
		want := p.translated.fill(func(v verb) string { _, text := sample(v); return text })
		for _, place := range []string{"", "--cards: my words.txt:7: "} {
			if got := spanish.Message(place + english); got != place+want {
				t.Errorf("%s\n got %s\nwant %s", place+english, got, place+want)
				break
			}
		}
	}
}

var (
	englishWord = regexp.MustCompile(`(^| )(the|is|are|of|and|with|not|it|its|for|that|or)( |$)`)
	quotation   = regexp.MustCompile(quoted)
)

// The code has many messages that the catalogue lacks, such as the faults of an audit.
func TestNoMessageOfTheCodeIsHalfTranslated(t *testing.T) {
	spanish := loadSpanish(t)
	for _, literal := range codeLiterals(t) {
		english := parseFormat(literal).fill(englishSample)
		got := spanish.Message(english)
		for _, at := range clausesOf(got) {
			if clause := got[at.start:at.end]; !strings.Contains(english, clause) && englishWord.MatchString(quotation.ReplaceAllString(clause, "")) {
				t.Errorf("%q became %q", english, got)
			}
		}
	}
}

func TestTheWordsOfEveryJoinedMessageAreStillInTheCode(t *testing.T) {
	code := strings.Join(codeLiterals(t), "\n")
	for english := range spanishFiles(t)[joinedFile] {
		for _, run := range verbSyntax.Split(english, -1) {
			// The parts may meet at any word, so each pair of words must be there but for a few.
			words, seams := strings.Fields(strings.Trim(run, " ,;.1")), 0
			for i, word := range words {
				if word = strings.Trim(word, ",;."); !strings.Contains(code, strings.TrimSuffix(word, "s")) {
					t.Errorf("no code has %q, of %q", word, english)
				} else if i > 0 && !strings.Contains(code, words[i-1]+" "+strings.TrimSuffix(word, "s")) {
					seams++
				}
			}
			if seams > 2 {
				t.Errorf("no code has the words %q", run)
			}
		}
	}
}

func TestAMessageThatTakesTooMuchMatchingStaysInEnglish(t *testing.T) {
	spanish := loadSpanish(t)
	for _, part := range []string{"1 card and ", "the list has no words; "} {
		english := strings.Repeat(part, maxMessage/len(part))
		if got := spanish.Message(english); got != english {
			t.Errorf("got %.80q…", got)
		}
	}
}

func FuzzMessageKeepsQuotedText(f *testing.F) {
	for _, text := range []string{"x", `": the list has no words; "`, "1,200 cards", "{a: b", "\\", "a. B\n"} {
		f.Add(text)
	}
	spanish := loadSpanish(f)
	f.Fuzz(func(t *testing.T, text string) {
		spanish.Message(text) // It must not panic or hang.
		got := spanish.Message(fmt.Sprintf("a.txt:1: the list %.80q: the clue %.80q was skipped, as it has no word", text, text))
		if want := fmt.Sprintf("a.txt:1: la lista %.80q: se ha omitido la pista %.80q, porque no tiene palabra", text, text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		loadSpanish(b)
	}
}

func BenchmarkMessage(b *testing.B) {
	spanish := loadSpanish(b)
	for b.Loop() {
		spanish.Message(`words.txt:7: "otorrinolaringólogo" has 19 letters and the grid is 15 × 15; use --size 19 or more`)
	}
}
