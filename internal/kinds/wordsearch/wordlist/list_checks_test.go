package wordlist

import (
	"fmt"
	"strings"
	"testing"
)

func TestTextThatMayBeATable(t *testing.T) {
	const table, doubt = "English,Spanish\ncat,gato\ndog,perro", "a.txt:1: the lines have equal numbers of entries"
	for _, c := range []readCase{
		{content: table, want: "A: English|Spanish|cat|gato|dog|perro", warning: doubt},
		{content: "Pets;Trees\ncat;oak\ndog;\nbee;", want: "A: Pets|Trees|cat|oak|dog|bee", warning: doubt},
		{content: table, reader: withoutHeader, want: "A: English|Spanish|cat|gato|dog|perro"},
		{content: table, reader: Reader{Columns: Columns{Words: []string{"English"}, Clues: "Spanish"}}, want: "English: cat=gato|dog=perro"},
		{content: "cat, dog,\nbee, owl,\nfox, eel,", want: "A: cat|dog|bee|owl|fox|eel"},
		{content: "cat, dog\nbee, owl, ant\nfox", want: "A: cat|dog|bee|owl|ant|fox"},
		{content: "school, subject, teacher, answer\npen, desk", want: "A: school|subject|teacher|answer|pen|desk"},
	} {
		c.path = "a.txt"
		c.check(t)
	}
}

func TestLinesUnlikeTheirNeighboursAreNamed(t *testing.T) {
	const outline, under = "A: Pets|cat|dog", `a.txt:4: "2. Trees" and the lines under it`
	for _, c := range []readCase{
		{content: "1. Pets\na. cat\nb. dog\n2. Trees\na. oak\nb. elm", want: outline + "|Trees|oak|elm", warning: under},
		{content: "1. Pets\n- cat\n- dog\n2. Trees\n- oak", want: outline + "|Trees|oak", warning: under},
		{content: "- Pets\n  - cat\n  - dog", want: outline, warning: "the lines under it"},
		{content: "•\tPets\no\tcat\no\tdog", want: outline, warning: "the lines under it"},
		{content: "Pets\n\tcat\n\tdog", want: outline, warning: "the lines under it"},
		{content: "1. Pets:\n  a. cat\n  b. dog\n\n2. Trees:\n  - oak", want: "Pets: cat|dog / Trees: oak"},
		{content: "Pets\ncat, dog", want: outline, warning: `a.txt:1: "Pets" is read as a word, like those`},
		{content: "Pets\ncat, dog", reader: withHeader, want: "Pets: cat|dog"},
		{content: "1. cat\na pet\n2. oak\na tree", want: "A: cat|a pet|oak|a tree", warning: `a.txt:2: "a pet" is read as a word`},
		{content: "Jaws\nAlien: Romulus\nUp", want: "A: Jaws|Alien=Romulus|Up", warning: `a.txt:2: only "Alien" is hidden`},
		{content: "cat: a small\npet\noak: a tree", want: "A: cat=a small|pet|oak=a tree", warning: `a.txt:2: "pet" is read as a word, though the others have a clue`},
		{content: "cat\n\ndog\n\nbee", want: "A: cat|dog|bee"},
		{content: " 9. cat\n10. dog", want: "A: cat|dog"},
	} {
		c.path = "a.txt"
		c.check(t)
	}
}

func TestEntriesThatAreDoubtfulTogether(t *testing.T) {
	for _, c := range []readCase{
		{content: "cat 1\ndog 2\nfox 3", want: "A: cat 1|dog 2|fox 3", warning: `a.txt:1: "cat 1" is hidden with its number`},
		{content: "Week 1\ncat\nWeek 2\nfox", want: "A: Week 1|cat|Week 2|fox", warning: `"Week 1" is hidden with its number`},
		{content: "\"cat 1\"\n\"dog 2\"", want: "A: cat 1|dog 2"},
		{content: "Apollo 11\nApollo 12\nArea 51\n4th of July\n3D printer", want: "A: Apollo 11|Apollo 12|Area 51|4th of July|3D printer"},
		{content: "CAT DOG FOX\nBEE OWL EEL\nANT", want: "A: CAT DOG FOX|BEE OWL EEL|ANT", warning: `a.txt:1: "CAT DOG FOX" is read as one phrase`},
		{content: "New York City\nRome", want: "A: New York City|Rome"},
		{content: "pear, plum, and fig", want: "A: pear|plum|and fig", warning: `"and fig" is read whole`},
		{content: "brisk adj.\nbee", want: "A: brisk adj.|bee", warning: `"brisk adj." is read whole`},
		{content: "-cat\n-dog", want: "A: -cat|-dog", warning: `"-cat" is read whole`},
	} {
		c.path = "a.txt"
		c.check(t)
	}
}

func TestOverlongListIsRefusedBeforeItsEnd(t *testing.T) {
	reader := Reader{MaxWords: 2}
	var long, headed strings.Builder
	var lists []string
	for i := range 21 {
		fmt.Fprintf(&long, "w%d\n", i)
		fmt.Fprintf(&headed, "\nT%d:\nw%d\n", i, i)
		lists = append(lists, fmt.Sprintf("T%d: w%d", i, i))
	}
	// A reader that went on to the last line would refuse that instead.
	readCase{path: "a.txt", content: long.String() + strings.Repeat(",", maxCells), reader: reader, want: "error a.txt:1: the list has far more than the 2 words"}.check(t)
	readCase{path: "a.csv", content: long.String(), reader: reader, want: "error a.csv:1: the list has far more"}.check(t)
	readCase{path: "a.txt", content: headed.String(), reader: reader, want: strings.Join(lists, " / ")}.check(t)
	readCase{path: "a.txt", content: strings.Repeat("cat\n", 21), reader: reader, want: "A: cat" + strings.Repeat("|cat", 20)}.check(t)
}
