package registry

import (
	"bytes"
	"errors"
	"testing"

	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// Released collectors read exactly this header.
func TestAnEntryIsWrittenInFormat1(t *testing.T) {
	s := newStore(t)
	r := open(s)
	checkAdmits(t, r, propose("a", 1, 1, []jobs.Key{1}), "[[1]] with 0 duplicates")
	const want = `{"format":1,"order":"a","fingerprint":"","batch":{"index":1,"first":0,"count":1,"duplicates":0}}` + "\n"
	if data, err := s.Read(t.Context(), r.entryKey(1)); err != nil || !bytes.HasPrefix(data, []byte(want)) {
		t.Errorf("got %q and the error %v", data, err)
	}
}

func TestAnEntryOfALaterFormatAsksForAnUpgrade(t *testing.T) {
	s := newStore(t)
	r := open(s)
	data, err := frame.Encode(map[string]any{"batch": "of another shape", "format": entryFormat + 1}, nil)
	if err == nil {
		err = s.Create(t.Context(), r.entryKey(1), data)
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := r.refresh(t.Context(), r.store); !errors.Is(err, orders.ErrNewer) || errors.Is(err, orders.ErrDamaged) {
		t.Errorf("got the error %v", err)
	}
}
