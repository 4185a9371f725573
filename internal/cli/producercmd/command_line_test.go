package producercmd

import (
	"strings"
	"testing"
)

func TestSameCommand(t *testing.T) {
	for _, c := range []struct {
		args    []string
		addName bool
		want    string
	}{
		{[]string{"producer", "bingo", "--series", "9"}, true, "producer bingo --series 9 --order a"},
		{[]string{"producer", "bingo", "--order=a", "--title", "Tom's $5"}, false, `producer bingo --order=a --title 'Tom'\''s $5'`},
		{[]string{"producer", "wordsearch", "--", "-list.txt"}, true, "producer wordsearch --order a -- -list.txt"},
		{[]string{"producer", "levels", "--nats", "nats://u:se@cret@h:1"}, false, "producer levels --nats nats://h:1"},
		{[]string{"producer", "--nats=token@h", "--nats-password", "secret", "levels", "--nats-password=secret"}, false, "producer --nats h levels"},
		{[]string{"/tmp/go-build12/b001/exe/producer", "levels"}, false, "go run ./cmd/producer levels"},
		{[]string{"/cache/0a/" + strings.Repeat("0a", 32) + "-d/producer", "levels"}, false, "go run ./cmd/producer levels"},
		{[]string{"/my go-build/producer", "levels"}, false, "'/my go-build/producer' levels"},
	} {
		if got := sameCommand(c.args, c.addName, "a"); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.args, got, c.want)
		}
	}
}

func TestWindowsQuote(t *testing.T) {
	for word, want := range map[string]string{
		`C:\tirada\producer.exe`: `C:\tirada\producer.exe`,
		`Tom's night`:            `"Tom's night"`,
		`red,blue`:               `"red,blue"`,
		`the "big" one`:          `"the ""big"" one"`,
		`D:\my orders\`:          `"D:\my orders\\"`,
		``:                       `""`,
	} {
		if got := windowsQuote(word); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}
