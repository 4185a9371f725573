package collector

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestDifference(t *testing.T) {
	stored := jobs.Order{
		Kind: "bingo", Engine: 1, Seed: "secret", Registry: "hall",
		Parameters: json.RawMessage(`{"series": 5, "print": {"paper": "a4"}}`), Inputs: map[jobs.InputName]jobs.Digest{"logo": "1"},
	}
	parameters := func(text string) func(*wire.Submission) {
		return func(s *wire.Submission) { s.Order.Parameters = json.RawMessage(text) }
	}
	for _, c := range []struct {
		change func(*wire.Submission)
		want   string
	}{
		{func(s *wire.Submission) { s.Order.Date, s.Order.Engine = time.Now(), 2 }, ""},
		{func(s *wire.Submission) { s.Order.Seed = "random" }, ""},
		{func(s *wire.Submission) { s.Order.Seed, s.SeedGiven = "chosen", true }, "with another seed"},
		{func(s *wire.Submission) { s.Order.Kind = "levels" }, "with the kind bingo"},
		{func(s *wire.Submission) { s.Order.Registry = "" }, "with the registry hall"},
		{func(s *wire.Submission) { s.Order.Inputs = nil }, "with another logo"},
		{parameters(`{"print":{"paper":"a4"},"series":5}`), ""},
		{parameters(`{"series":5,"print":{"paper":"a3"}}`), `with paper "a4" and not "a3"`},
		{parameters(`{"series":5,"print":{"paper":"a4"},"games":2}`), "without games 2"},
		{parameters(`{"series":5,"print":{"paper":"a4","crop_marks":true}}`), "without crop marks"},
		{parameters(`{"series":5}`), "with print"},
	} {
		sub := wire.Submission{Order: stored}
		c.change(&sub)
		got := ""
		if err := difference(catalogue.Catalogue{}, stored, sub); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%+v: got %q, want %q", sub, got, c.want)
		}
	}
}
