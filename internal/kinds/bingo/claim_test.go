package bingo

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine"
)

// An answer is what a script reads of a verdict.
type answer struct {
	Card, Lines, Ball, Call int
	FullHouse               bool `json:"full_house"`
	OnLastBall              bool `json:"on_last_ball"`
}

// play crosses out the balls on a row of the CSV, as a player would.
func play(row, called []string) (a answer) {
	a.Card, _ = strconv.Atoi(row[1])
	squares := slices.Clone(row[3:])
	for call, ball := range called {
		at := slices.Index(squares, ball)
		if at < 0 {
			continue
		}
		if squares[at] = ""; strings.Join(squares[at/9*9:][:9], "") == "" {
			a.Lines, a.Call, a.OnLastBall = a.Lines+1, call+1, call+1 == len(called)
			a.Ball, _ = strconv.Atoi(ball)
		}
	}
	a.FullHouse = a.Lines == 3
	return a
}

func TestClaimsAgreeWithAPlainSimulation(t *testing.T) {
	t.Parallel()
	f, random := storeOrder(t, "--series=20", "--batch=7"), engine.Seed("claims").Rand("games")
	rows := slices.Concat(f.rows(t, 1), f.rows(t, 2), f.rows(t, 3))
	order, outcomes := f.open(t), map[string]int{}
	for range 10_000 {
		var called []string
		for _, ball := range random.Perm(90)[:40+random.IntN(51)] {
			called = append(called, strconv.Itoa(ball+1))
		}
		row := rows[random.IntN(len(rows))]
		verdict := must(Judge(t.Context(), order, nil, Claim{Card: row[1], Code: &row[2], Called: strings.Join(called, ",")}))(t)
		var got answer
		must(0, json.Unmarshal(must(json.Marshal(verdict))(t), &got))(t)
		if want := play(row, called); got != want {
			t.Fatalf("%q after %q gives %+v, want %+v", row, called, got, want)
		}
		outcomes[fmt.Sprint(got.Lines, got.OnLastBall)]++
	}
	if len(outcomes) != 7 {
		t.Errorf("not every outcome occurred: %v", outcomes)
	}
}

func TestABarcodeIsReadOnAnyKeyboardLayout(t *testing.T) {
	t.Parallel()
	f := storeOrder(t, "--series=5")
	rows := f.rows(t, 1)
	row := rows[slices.IndexFunc(rows, func(row []string) bool { return strings.Contains(row[2], "Z") })]
	card, code := "0000"+row[1], row[2]
	for layout, typed := range map[string]string{
		"US": card + "-" + code, "Spanish": card + "'" + code, "German": card + "ß" + strings.ReplaceAll(code, "Z", "Y"),
		"German, with Caps Lock": card + "?" + strings.ToLower(strings.ReplaceAll(code, "Z", "Y")),
		"Swedish":                card + "+" + code + "\r\n", "Turkish": card + "*" + code, "a dead key": card + code,
		"with the symbology": "]C0" + card + "-" + code, "Spanish, with the symbology": "+C0" + card + "'" + code,
	} {
		if v, err := Judge(t.Context(), f.open(t), nil, Claim{Card: typed, Called: "1"}); err != nil || !v.CodeChecked || strconv.Itoa(v.Card) != row[1] {
			t.Errorf("%s: %q gives %+v and %v", layout, typed, v, err)
		}
	}
	for _, typed := range []string{card + "ß" + rows[29][2], card + "-", card + "'" + code[:5], "1'000"} {
		if _, err := Judge(t.Context(), f.open(t), nil, Claim{Card: typed, Called: "1"}); !problem.IsBadInput(err) {
			t.Errorf("%q gives %v", typed, err)
		}
	}
}

func TestABallOf75MayHaveItsLetter(t *testing.T) {
	t.Parallel()
	if got := fmt.Sprintf("%d", must(parseCalls(75, "B15,i16; N-45 G 46,O75,7"))(t)); got != "[15 16 45 46 75 7]" {
		t.Errorf("got the calls %s", got)
	}
	for text, want := range map[string]string{
		"B2,B16": "call 2: there is no ball B16, since 16 is under I",
		"O76":    "call 1 is 76",
		"X2":     "write it as 17 or I17",
		"B":      "write it as 17 or I17",
	} {
		_, err := parseCalls(75, text)
		wantError(t, err, want)
	}
	_, err := parseCalls(90, "B2")
	wantError(t, err, `"B2" is not a ball of a 90-ball game; write it as 17`)
}

func FuzzCalls(f *testing.F) {
	for _, text := range []string{"7,120-140", "4 17;9", "", "99999999999999999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if calls, _ := parseCalls(90, text); len(calls) > 0 && (slices.Min(calls) < 1 || slices.Max(calls) > 90) {
			t.Errorf("%q gives the calls %d", text, calls)
		}
	})
}
