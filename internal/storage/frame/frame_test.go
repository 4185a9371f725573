package frame

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

type header struct{ Text string }

func TestLayoutIsTheDocumentedOne(t *testing.T) {
	got, err := Encode(header{"a\nb"}, [][]byte{[]byte("xy"), nil})
	if want := seal([]byte("{\"Text\":\"a\\nb\"}\n\x02xy\x00")); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %q and the error %v, want %q", got, err, want)
	}
}

func seal(body []byte) []byte {
	return binary.BigEndian.AppendUint32(slices.Clone(body), crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
}

func TestFramesRoundTripAndShowAnyDamage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, parts := header{rapid.String().Draw(t, "text")}, rapid.SliceOf(rapid.SliceOf(rapid.Byte())).Draw(t, "parts")
		data, err := Encode(want, parts)
		if err != nil {
			t.Fatal(err)
		}
		if got, gotParts, err := Decode[header](data); err != nil || got != want || !slices.EqualFunc(parts, gotParts, bytes.Equal) {
			t.Fatalf("got %q, %q and the error %v", got, gotParts, err)
		}
		place := rapid.IntRange(0, len(data)-1).Draw(t, "place")
		if _, _, err := Decode[header](data[:place]); err == nil {
			t.Fatal("a truncated frame was accepted")
		}
		data[place] ^= rapid.ByteMin(1).Draw(t, "flip")
		if _, _, err := Decode[header](data); err == nil {
			t.Fatal("a changed frame was accepted")
		}
	})
}

// FuzzDecode mends the checksum, or it would never get past it.
func FuzzDecode(f *testing.F) {
	f.Add([]byte("{}\n\x02xy\x00"))
	f.Add([]byte("{}\n\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"))
	f.Fuzz(func(t *testing.T, body []byte) {
		_, parts, err := Decode[header](seal(body))
		if joined := bytes.Join(parts, nil); err == nil && len(joined)+len(parts) > len(body) {
			t.Errorf("%d bytes gave %d parts with %d bytes", len(body), len(parts), len(joined))
		}
	})
}
