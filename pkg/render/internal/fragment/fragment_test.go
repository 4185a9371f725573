package fragment_test

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tirada/tirada/pkg/render/internal/fragment"
)

// A page is written twice: with fragments, and as the text that they should make.
type page struct {
	plain, want []byte
	uses        []fragment.Use
}

// A known is a fragment and its text.
type known struct {
	*fragment.Fragment
	text []byte
}

// check reads a page back with the standard library, which verifies its checksum too.
func (p *page) check(t *testing.T, d *fragment.Deflater) (size int) {
	t.Helper()
	if got := fragment.Expand(nil, p.plain, p.uses); !bytes.Equal(got, p.want) {
		t.Fatalf("the page expands to %.200q, want %.200q", got, p.want)
	}
	deflated := bytes.NewReader(d.Deflate(p.plain, p.uses))
	size = deflated.Len()
	r, err := zlib.NewReader(deflated)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, p.want) || deflated.Len() > 0 {
		t.Fatalf("the page inflates to %.200q with %d bytes over and error %v, want %.200q", got, deflated.Len(), err, p.want)
	}
	*p = page{}
	return size
}

// checkScript takes any bytes as steps, two to each, that make fragments and pages.
func checkScript(t *testing.T, script []byte) {
	var p page
	var d fragment.Deflater
	all := []known{{fragment.New(nil), nil}}
	for ; len(script) >= 2; script = script[2:] {
		step, operand := script[0]%16, int(script[1])
		text, chosen := script[2:min(len(script), 2+operand%40)], all[len(all)-1-operand%len(all)]
		switch {
		case step == 0:
			all = append(all, known{fragment.New(text), text})
		case step == 1 && len(chosen.text) < 100:
			other := all[operand/7%len(all)]
			all = append(all, known{fragment.Join(chosen.Fragment, other.Fragment), slices.Concat(chosen.text, other.text)})
		case step == 2 && operand < 2:
			p.check(t, &d)
		case step <= 4:
			p.plain, p.want = append(p.plain, text...), append(p.want, text...)
		default:
			p.uses = append(p.uses, fragment.Use{At: len(p.plain), Fragment: chosen.Fragment})
			p.want = append(p.want, chosen.text...)
		}
	}
	p.check(t, &d)
}

func TestRandomPagesInflateToTheirText(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	for size := 1; size < 50_000; size += size/8 + 1 {
		script := make([]byte, size)
		_, _ = random.Read(script)
		checkScript(t, script)
	}
}

func FuzzPagesInflateToTheirText(f *testing.F) {
	f.Add([]byte("\x00\x06\x08\x00\x05\x00\x08\x00\x01\x01\x02\x00\x09\x00\x03\x02ab"))
	f.Fuzz(checkScript)
}

func TestARepeatIsShortAtEveryDistanceInTheWindow(t *testing.T) {
	const window = 32 << 10
	var p page
	var d fragment.Deflater
	text := []byte("\xF1\xF2\xF3\xF4\xF5\xF6\xF7\xF8")
	distances := []int{window, window + 1}
	for distance := len(text); distance < window; distance += distance/9 + 1 {
		distances = append(distances, distance)
	}
	for _, distance := range distances {
		size := func(first, second *fragment.Fragment) int {
			p.plain = make([]byte, distance-len(text))
			p.uses = []fragment.Use{{At: 0, Fragment: first}, {At: len(p.plain), Fragment: second}}
			p.want = slices.Concat(text, p.plain, text)
			return p.check(t, &d)
		}
		f := fragment.New(text)
		if repeated, spelt := size(f, f), size(f, fragment.New(text)); (repeated < spelt) != (distance <= window) {
			t.Errorf("at distance %d a repeat takes %d bytes, and new text %d", distance, repeated, spelt)
		}
	}
}

func TestACacheNeverGivesAnotherKeysFragment(t *testing.T) {
	var cache fragment.Cache
	latest, random := map[uint64]*fragment.Fragment{}, rand.New(rand.NewPCG(1, 2))
	if cache.Put(0, fragment.New(nil)); cache.Get(0) != nil {
		t.Error("0 has a fragment")
	}
	for range 20_000 {
		key := 1 + random.Uint64N(70)<<40 + random.Uint64N(70)
		if cache.Get(key) == nil {
			latest[key] = fragment.New(nil)
			cache.Put(key, latest[key])
		}
		if cache.Get(key) != latest[key] {
			t.Fatalf("%v has another fragment than was put", key)
		}
	}
}
