package registry

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// Released collectors read exactly this header.
func TestAShortBacklogIsWrittenInFormat1(t *testing.T) {
	s := newStore(t)
	r := open(s)
	r.writeTime = maxSingleBacklog / 2
	r.waiting.add(propose("a", 2, 1, []jobs.Key{2}))
	checkAdmits(t, r, propose("a", 1, 1, []jobs.Key{1}), "[[1]] with 0 duplicates")
	const want = `{"format":1,"order":"a","fingerprint":"","batch":{"index":1,"first":0,"count":1,"duplicates":0}}` + "\n"
	if data, err := s.Read(t.Context(), r.entryKey(1)); err != nil || !bytes.HasPrefix(data, []byte(want)) {
		t.Errorf("got %q and the error %v", data, err)
	}
}

func TestAnEntryOfALaterFormatAsksForAnUpgrade(t *testing.T) {
	s := newStore(t)
	r := open(s)
	data, err := frame.Encode(map[string]any{"batch": "of another shape", "format": groupFormat + 1}, nil)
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

func TestALongBacklogIsWrittenInFormat2(t *testing.T) {
	s := newStore(t)
	r := open(s)
	r.writeTime = maxSingleBacklog
	r.waiting.add(propose("a", 2, 1, []jobs.Key{2}))
	checkAdmits(t, r, propose("a", 1, 1, []jobs.Key{1}), "[[1]] with 0 duplicates")
	const batch = `{"order":"a","fingerprint":"","batch":{"index":%d,"first":0,"count":1,"duplicates":0}}`
	want := fmt.Appendf(nil, `{"format":2,"batches":[`+batch+","+batch+`],"total":2}`+"\n", 1, 2)
	if data, err := s.Read(t.Context(), r.entryKey(1)); err != nil || !bytes.HasPrefix(data, want) {
		t.Errorf("got %q and the error %v", data, err)
	}
}

func FuzzDecodeEntry(f *testing.F) {
	f.Add(`{"format":1,"order":"a","batch":{"index":1,"count":1}}`, []byte("12345678,item"))
	f.Add(`{"format":2,"batches":[{"batch":{"count":1}},{"batch":{"count":2}}]}`, []byte(",a,,b,c"))
	f.Fuzz(func(t *testing.T, header string, parts []byte) {
		data, err := frame.Encode(json.RawMessage(header), bytes.Split(parts, []byte(",")))
		if err != nil {
			return
		}
		e, err := decodeEntry("entry", "cure", data)
		if err != nil {
			return
		}
		data, err = e.encode()
		must(t, err)
		if again, err := decodeEntry("entry", "cure", data); err != nil || !reflect.DeepEqual(again, e) {
			t.Errorf("%+v is read back as %+v, with the error %v", e, again, err)
		}
	})
}
