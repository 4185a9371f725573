package collector

import (
	"encoding/json"
	"testing"
	"time"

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
		{func(s *wire.Submission) { s.Order.Seed, s.SeedGiven = "chosen", true }, "another seed"},
		{func(s *wire.Submission) { s.Order.Kind = "levels" }, "the kind bingo"},
		{func(s *wire.Submission) { s.Order.Registry = "" }, "the registry hall"},
		{func(s *wire.Submission) { s.Order.Inputs = nil }, "another logo"},
		{parameters(`{"print":{"paper":"a4"},"series":5}`), ""},
		{parameters(`{"series":5,"print":{"paper":"a3"}}`), `paper "a4" and not "a3"`},
		{parameters(`{"series":5,"print":{"paper":"a4"},"games":2}`), "games unset and not 2"},
	} {
		sub := wire.Submission{Order: stored}
		c.change(&sub)
		if got := difference(stored, sub); got != c.want {
			t.Errorf("%+v: got %q, want %q", sub, got, c.want)
		}
	}
}
