package wordlist

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/problem"
)

func TestOneListHoweverItIsTyped(t *testing.T) {
	for _, content := range []string{
		"cat\nice cream\nx-ray\n",
		"\ufeffcat\r\nice cream\r\nx-ray",
		"cat\rice cream\rx-ray\r",
		"cat, ice cream, x-ray",
		"cat;ice cream;x-ray;\n",
		"cat,\nice cream,\nx-ray\n",
		"cat\tice cream\tx-ray\n",
		`"cat", "ice cream", "x-ray"`,
		"\n\n  cat \n\tice\u00a0 cream\t\n\nx\u2011ray\u200b\n\n",
		"# My list\ncat\nice cream\n## More\nx-ray\n",
		"1. cat\n2) ice cream\n10.x-ray\n",
		"- cat\n•\u00a0ice cream\n* x-ray\n",
		"•\tcat\n•\tice cream\n•\tx-ray\n",
		"1.\tcat\n2.\tice cream\n3.\tx-ray\n",
		"a)\tcat\nb)\tice cream\nc)\tx-ray\n",
		"a. cat\nb. ice cream\nc. x-ray\n",
		"a cat\nb ice cream\nc x-ray\n",
		"o\tcat\no\tice cream\no\tx-ray\n",
		"i. cat\nii. ice cream\niii. x-ray\n",
		"(1) cat\n[2] ice cream\n#3 x-ray\n",
		"1: cat\n2 - ice cream\n3.- x-ray\n",
		"1. cat\n1. ice cream\n1. x-ray\n",
		"1. cat, 2. ice cream, 3. x-ray",
		"1、cat\n2、ice cream\n3、x-ray",
		"- [ ] cat\n[x] ice cream\n☐ x-ray\n",
		"1. [ ] cat\n2. [X] ice cream\n3. x-ray\n",
		"\uf0b7\tcat\n\uf0b7\tice cream\n\uf0b7\tx-ray\n",
		"cat、ice cream，x-ray",
		"Words:\ncat\nice cream\n-----\nx-ray",
	} {
		readCase{path: "lists/my_odd-words.txt", content: content, want: "My odd words: cat|ice cream|x-ray"}.check(t)
	}
}

func TestText(t *testing.T) {
	for _, c := range []readCase{
		{content: "\"Washington, D.C.\"\nRome", want: "A: Washington, D.C.|Rome", warning: `a.txt:1: "Washington, D.C." is read as one word, without its ","`},
		{content: "Oslo\nWashington, D.C.\nRome", want: "A: Oslo|Washington|D.C.|Rome", warning: `a.txt:2: "Washington, D.C." was read as several`},
		{content: "1. FC Köln\nAjax", want: "A: 1. FC Köln|Ajax", warning: `a.txt:1: "1. FC Köln" is read whole`},
		{content: "nin\u0303o", want: "A: niño"},
		{content: "cat dog bee", want: "A: cat dog bee", warning: "one phrase"},
		{content: "Pets:\ncat\ndog", want: "Pets: cat|dog"},
		{content: "Pets\n\ncat\ndog", want: "A: Pets|cat|dog", warning: `a.txt:1: "Pets" was read as a word`},
		{content: "Pets\n\ncat\ndog", reader: withHeader, want: "Pets: cat|dog"},
		{content: "word\ncat", reader: withoutHeader, want: "A: word|cat"},
		{content: "Pets\tTrees\r\ncat\toak\r\ndog\t\r\n", reader: withHeader, want: "Pets: cat|dog / Trees: oak"},
		{content: "cat\nta?", want: "A: cat|ta?", warning: "a.txt:2"},
		{content: "cat\n?rmak", want: `error a.txt:2: "?rmak" has "?"`},
		{content: "cat\n\nmÃ¡s", want: `error a.txt:3: "mÃ¡s" looks like "más"`},
		{content: "", want: "error a.txt:1: the list has no words"},
		{content: " \n,;\n# none\n", want: "error a.txt:1: the list has no words"},
		{content: `{\rtf1\ansi cat}`, want: "error Make Plain Text"},
		{content: "\xd0\xcf\x11\xe0\xa1\xb1", want: "error save it as .xlsx"},
		{content: "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", want: "error not a text file"},
		{content: strings.Repeat("a,", maxCells), want: "error more than 500000"},
	} {
		c.path = "a.txt"
		c.check(t)
	}
	readCase{path: "iller.txt", content: "Van", reader: Reader{Language: "tr"}, want: "İller: Van"}.check(t)
}

func TestCSV(t *testing.T) {
	const themes = "Pets: cat|dog / Cities: Paris, Texas"
	for _, c := range []readCase{
		{content: "Pets,Cities\ncat,\"Paris, Texas\"\ndog,\n", want: themes, warning: "titles of 2 lists"},
		{content: "Pets;Cities\r\ncat;Paris, Texas\r\n;\r\ndog\r\n", reader: withHeader, want: themes},
		{content: "sep=;\nPets;Cities\ncat;Paris, Texas\ndog;", reader: withHeader, want: themes},
		{content: "sep=:\nPets:Cities\ncat:Paris, Texas\ndog", reader: withHeader, want: themes},
		{content: "# Lists, by me\nPets|Cities\ncat|Paris, Texas\ndog|", reader: withHeader, want: themes},
		{content: "My lists\nPets;Cities\ncat;Paris, Texas\ndog;", reader: withHeader, want: themes, warning: `a.csv:1: "My lists" was skipped`},
		{content: ",,,\n,Pets,,Cities\n, cat ,, \"Paris, Texas\"\n,dog,,", reader: withHeader, want: themes},
		{content: "My lists,\n,\nPets,Cities\ncat,\"Paris, Texas\"\ndog,", reader: withHeader, want: themes, warning: `a.csv:1: "My lists" was skipped`},
		{content: "#,Pets,Cities\n1,cat,\"Paris, Texas\"\n2,dog,", want: themes, warning: "row numbers"},
		{content: "Pets,Cities,Trees\ncat,\"Paris, Texas\"\ndog", reader: withHeader, want: themes, warning: `"Trees" was skipped`},
		{content: "Pets\tTrees\n\toak\ncat\t\"elm, \"\"wych\"\"\"", reader: withHeader, want: `Pets: cat / Trees: oak|elm, "wych"`},
		{content: "No.,Pets\n1,cat\n2,dog", want: "Pets: cat|dog", warning: "row numbers"},
		{content: "1,cat\n2,dog", want: "A: cat|dog", warning: "row numbers"},
		{content: "cat\ndog\n", want: "A: cat|dog", warning: `a.csv:1: "cat" was read as a word`},
		{content: "cat\ndog\n", reader: withoutHeader, want: "A: cat|dog"},
		{content: "Pets\ncat\ndog\n", reader: withHeader, want: "Pets: cat|dog"},
		{content: "Words\ncat\ndog\n", want: "A: cat|dog", warning: "read as a heading"},
		{content: "cat,dog,bee\n", want: "A: cat|dog|bee", warning: "read as a word"},
		{content: "cat,dog\nbee,owl\n", reader: withoutHeader, want: "A: cat|bee|dog|owl"},
		{content: "Pets,Trees\ncat,oak,stray\n", want: `error a.csv:2: "stray" is in a column with no title`},
		{content: "a1\nb1\nc1\nd1\ne1,stray\n", want: `error a.csv:5: "stray" stands beside the list`},
		{content: "Pets,Trees\ncat,oak\n\"dog,elm\nbee,ash\n", want: "error a.csv:3: a double quote"},
		{content: "Pets,Trees\ncat,#N/A\n", want: "error a.csv:2: \"#N/A\" is a spreadsheet's error"},
		{content: "Pets,Trees\n", reader: withHeader, want: "error no words"},
	} {
		if c.path = "a.csv"; c.warning == "" && strings.Contains(c.want, ",") {
			c.warning = `without its ","`
		}
		c.check(t)
	}
}

func FuzzLists(f *testing.F) {
	for _, seed := range []string{"cat\ndog", "A,B\n\"c,d\",e\n", "sep=;\n1;a\n2;b", "ni\x96o", "\xff\xfea\x00", "1. a\n2. b", "a\tb\nc\td",
		"T\n- a: b\n- \"c\" (d)\n\nU:\ni. e\nii. f", "Theme,Word,Clue\nT,a,b\n,c,d", "# T\n|a|b|\n|-|-|\n|c|d|\n**a**\n===\n"} {
		for choice := range uint8(12) {
			f.Add([]byte(seed), choice)
		}
	}
	f.Add([]byte(workbookOf(f, sheet{name: "Pets", rows: [][]string{{"A", "B"}, {"cat", "dog"}}})), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		path := []string{"f.txt", "f.csv", "f.md"}[choice%3]
		r := defaultReader
		r.Warnings = new(problem.Warnings)
		r.Columns = []Columns{{}, {Themes: "A"}, {Words: []string{"B"}}, {Clues: "B"}}[choice/3%4]
		r.Header = []Header{HeaderAuto, HeaderYes, HeaderNo}[choice/12%3]
		lists, err := r.parse(path, data)
		if err != nil && !strings.HasPrefix(err.Error(), path) || err == nil && len(lists) == 0 {
			t.Fatalf("got %d lists and %v, want lists or an error that names the file", len(lists), err)
		}
		for _, list := range lists {
			if len(list.Entries) == 0 {
				t.Errorf("the list %q is empty", list.Title)
			}
			for _, entry := range list.Entries {
				if entry.Text == "" || !utf8.ValidString(entry.Text) || strings.ContainsAny(entry.Text, "\n\t") || entry.Place == "" {
					t.Errorf("got the entry %+v", entry)
				}
			}
		}
	})
}
