package wire

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

var order = jobs.Order{Format: 1, Name: "a", Kind: "raffle", Engine: 1, Seed: "s", Parameters: json.RawMessage(`{"n":3}`)}

func renderJob() Job {
	return Job{Order: order, Batches: []jobs.Batch{{Index: 2, First: 3, Count: 2, Items: []jobs.Item{{1}, {2, 3}}}}}
}

func submitRequest() Request {
	sub := &Submission{Order: order, Window: 1, Inputs: jobs.Inputs{"logo": {1}, "font": {2}}}
	sub.Order.Inputs = map[jobs.InputName]jobs.Digest{"logo": jobs.DigestOf([]byte{1}), "font": jobs.DigestOf([]byte{2})}
	return Request{Verb: Submit, Order: "a", Submission: sub}
}

func roundTrip[T interface{ Encode() ([]byte, error) }](t *testing.T, want T, decode func([]byte) (T, error)) {
	t.Helper()
	data, err := want.Encode()
	if err != nil {
		t.Fatal(err)
	}
	got, err := decode(data)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestMessagesRoundTrip(t *testing.T) {
	roundTrip(t, renderJob(), DecodeJob)
	roundTrip(t, submitRequest(), DecodeRequest)
	roundTrip(t, Result{Parts: [][]byte{{1}, {2}}, Summary: "two", Rejected: true}, DecodeResult)
}

func TestAnInputMustMatchItsDigest(t *testing.T) {
	request := submitRequest()
	request.Submission.Inputs["logo"] = []byte{9}
	data, err := request.Encode()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := DecodeRequest(data); err == nil {
		t.Error("a swapped input was accepted")
	}
}

func TestAJobMustBeWhatItsIDSays(t *testing.T) {
	fingerprint, err := orders.FingerprintOf(order)
	if err != nil {
		t.Fatal(err)
	}
	id := JobID{"a", fingerprint, Render, jobs.Place{Batch: 2}}
	if err := renderJob().Check(id); err != nil {
		t.Fatal(err)
	}
	for name, spoil := range map[string]func(*Job, *JobID){
		"another seed":  func(j *Job, _ *JobID) { j.Order.Seed = "t" },
		"another name":  func(_ *Job, id *JobID) { id.Order = "b" },
		"another batch": func(_ *Job, id *JobID) { id.Place.Batch = 1 },
		"no batch":      func(j *Job, _ *JobID) { j.Batches = nil },
		"no such step":  func(_ *Job, id *JobID) { id.Step = "fold" },
	} {
		job, id := renderJob(), id
		if spoil(&job, &id); job.Check(id) == nil {
			t.Errorf("a job with %s passed", name)
		}
	}
}

func FuzzParseJobID(f *testing.F) {
	f.Add("a.0123456789abcdef.make.7.1")
	f.Add("*.>.render.-1.x")
	f.Fuzz(func(t *testing.T, text string) {
		if id, err := ParseJobID(text); err == nil {
			if again, err := ParseJobID(id.String()); err != nil || again != id || id.Order.Validate() != nil {
				t.Errorf("%q gave %+v, and then %+v and the error %v", text, id, again, err)
			}
		}
	})
}

// FuzzDecode mends the frame's checksum, or it would never get past it.
func FuzzDecode(f *testing.F) {
	for _, encode := range []func() ([]byte, error){renderJob().Encode, submitRequest().Encode} {
		data, err := encode()
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data[:len(data)-crc32.Size])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		data := binary.BigEndian.AppendUint32(slices.Clone(body), crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
		if job, err := DecodeJob(data); err == nil {
			for _, batch := range job.Batches {
				if len(batch.Items) != 0 && len(batch.Items) != batch.Count {
					t.Errorf("a batch of %d has %d items", batch.Count, len(batch.Items))
				}
			}
		}
		if request, err := DecodeRequest(data); err == nil && request.Submission != nil {
			for name, digest := range request.Submission.Order.Inputs {
				if jobs.DigestOf(request.Submission.Inputs[name]) != digest {
					t.Errorf("input %q does not match its digest", name)
				}
			}
		}
	})
}
