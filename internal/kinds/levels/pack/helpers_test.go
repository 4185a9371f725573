package pack

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// folder takes names and contents in turn.
func folder(files ...string) fstest.MapFS {
	all := fstest.MapFS{}
	for file := range slices.Chunk(files, 2) {
		all[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	return all
}

func read(t testing.TB, units Units, text string) Pack {
	t.Helper()
	return must(Read(folder("p", text), units, "p"))(t)
}

// sweep judges every level, and passes each line through its text as a batch does.
func sweep(t testing.TB, p Pack) (lines []Line, text string) {
	t.Helper()
	for i, entry := range p.Entries {
		level, fault := entry.Level()
		var result gate.Result
		if fault != nil {
			result = gate.Refuse(level, fault)
		} else {
			result = must(gate.Judge(t.Context(), level, 2000))(t)
		}
		line := entry.Line(result)
		if i == 0 {
			line.PackKeys = p.Keys
		}
		written := must(line.Marshal())(t)
		stored := must(ParseLine(written))(t)
		if again := must(stored.Marshal())(t); !bytes.Equal(again, written) {
			t.Fatalf("the line\n%s\nis written again as\n%s", written, again)
		}
		if diff := cmp.Diff(line.Result, stored.Result); diff != "" {
			t.Fatalf("%s reads back otherwise:\n%s", written, diff)
		}
		if err := entry.Check(stored, false); err != nil {
			t.Fatalf("%s: %v", written, err)
		}
		lines, text = append(lines, stored), text+string(written)+"\n"
	}
	return lines, text
}

// objects writes a sweep as objects, which must pass their own check.
func objects(t testing.TB, lines []Line, from Pack, units Units) string {
	t.Helper()
	data := must(Objects(lines, from, units))(t)
	if err := CheckObjects(data, lines, units); err != nil {
		t.Fatalf("%v in\n%s", err, data)
	}
	return string(data)
}

// decoded is JSON as package json reads it, which shares nothing with this package.
func decoded(t testing.TB, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// holds reports whether a decoded value has all of another, and perhaps more keys.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		keys, isObject := whole.(map[string]any)
		for key, want := range part {
			if got, found := keys[key]; !found || !holds(got, want) {
				return false
			}
		}
		return isObject
	case []any:
		list, isList := whole.([]any)
		return isList && slices.EqualFunc(list, part, holds)
	}
	return whole == part
}
