package wire

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Verb is what a producer asks of the collector. Each may be repeated safely.
type Verb string

const (
	// Submit stores an order and starts it, or resumes it if it is stored.
	Submit Verb = "submit"
	// Show answers with an order's status.
	Show Verb = "show"
	// Describe answers with what a complete order asked for, so that a producer
	// can draft a reissue of it.
	Describe Verb = "describe"
	// Watch is Show that first waits a moment for the order to end.
	Watch Verb = "watch"
	// List answers with a page of the orders.
	List Verb = "list"
	// ShowAll answers with an [Overview].
	ShowAll Verb = "overview"
	// Cancel stops an order and keeps what it has stored.
	Cancel Verb = "cancel"
	// Retry continues a failed or cancelled order.
	Retry Verb = "retry"
)

// A Request goes from a producer to the collector.
type Request struct {
	Verb  Verb      `json:"verb"`
	Order jobs.Name `json:"order,omitempty"`
	// Page comes with List.
	Page Page `json:"page,omitempty"`
	// Submission comes with Submit.
	Submission *Submission `json:"submission,omitempty"`
}

// A Submission is an order on its way to the collector.
type Submission struct {
	Order jobs.Order `json:"order"`
	// SeedGiven says that the user chose the seed. Otherwise an order that is
	// already stored keeps its own.
	SeedGiven bool                               `json:"seed_given,omitempty"`
	Window    orders.Window                      `json:"window"`
	Borrowed  map[jobs.InputName]jobs.StoredFile `json:"borrowed,omitempty"`
	// Inputs has the content of each of Order.Inputs.
	Inputs jobs.Inputs `json:"-"`
}

// Encode returns the request as a frame whose parts are the inputs, by name.
func (r Request) Encode() ([]byte, error) {
	var parts [][]byte
	if s := r.Submission; s != nil {
		for _, name := range slices.Sorted(maps.Keys(s.Order.Inputs)) {
			parts = append(parts, s.Inputs[name])
		}
	}
	return frame.Encode(r, parts)
}

// DecodeRequest reverses [Request.Encode].
func DecodeRequest(data []byte) (Request, error) {
	request, parts, err := frame.Decode[Request](data)
	s := request.Submission
	if err != nil || s == nil {
		return request, err
	}
	s.Inputs = make(jobs.Inputs, len(parts))
	for i, name := range slices.Sorted(maps.Keys(s.Order.Inputs)) {
		if i >= len(parts) || jobs.DigestOf(parts[i]) != s.Order.Inputs[name] {
			return Request{}, fmt.Errorf("input %q does not match its digest", name)
		}
		s.Inputs[name] = parts[i]
	}
	return request, nil
}

// A Reply answers a request with statuses, an overview or a refusal.
type Reply struct {
	Listing
	Overview *Overview `json:"overview,omitempty"`
	Refusal  *Refusal  `json:"refusal,omitempty"`
}

// A Page is a part of the list of orders, from 1. Each has [PageSize] that have ended,
// the latest first, and the first page has all the running ones before those.
type Page int

// PageSize is how many ended orders a page has.
const PageSize = 100

// A Listing is the statuses of some orders.
type Listing struct {
	Orders []Status `json:"orders,omitempty"`
	// Page is set in the answer to [List], unless the collector has only one page.
	// Older counts the orders on the pages after it.
	Page  Page `json:"page,omitempty"`
	Older int  `json:"older,omitempty"`
}

// A Refusal is the error with which a collector answers.
type Refusal struct {
	Reason  Reason `json:"reason"`
	Message string `json:"message"`
	// Option is the one that the user must change, if there is one. The message
	// already names it.
	Option problem.Option `json:"option,omitempty"`
}

func (r *Refusal) Error() string { return r.Message }

// A Reason tells a producer what to do about a refusal.
type Reason string

const (
	// BadRequest is the user's to mend. Nothing was stored or enqueued.
	BadRequest Reason = "bad request"
	// Unavailable is temporary, so the producer asks again.
	Unavailable Reason = "unavailable"
	// Broken is the operator's to mend.
	Broken Reason = "broken"
)

// Status says how an order stands. Its JSON is a contract with users' scripts.
type Status struct {
	Order jobs.Name `json:"order"`
	orders.Progress
	// Rate is items per second since this collector took the order up.
	Rate        float64 `json:"rate"`
	SecondsLeft float64 `json:"seconds_left"`
	// Location is the path or URL of the order's folder.
	Location string `json:"location"`
	// Warnings come only in the answer to a submission, already worded.
	Warnings []string `json:"warnings,omitempty"`
	// Ordered comes only in the answer to [Describe], and has no seed.
	Ordered *jobs.Order `json:"ordered,omitempty" hidden:"true"`
}
