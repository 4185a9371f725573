package spreadsheet

import "testing"

func TestSeparatorOf(t *testing.T) {
	for text, want := range map[string]rune{
		"Pets|Trees\ncat|oak":                         '|',
		"Pets, trees; and more\nPets|Trees\ncat|oak":  '|',
		"# a; b\n# c; d\n# e; f\nPets,Trees\ncat,oak": ',',
		"Cats, dogs;Cities\ncat;Paris, Texas":         ';',
		"Cats; dogs\tTrees\ncat\toak; elm":            '\t',
		"Pets,Trees\ncat; kitten,oak":                 ',',
		"a;b,\"c\"":                                   ',',
		"\"a;b\nc;d\"\ne|f":                           '|',
		"cat\ndog":                                    ',',
	} {
		if got := separatorOf(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
