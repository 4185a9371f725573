package wire

import (
	"github.com/tirada/tirada/internal/storage/frame"
)

// A Result is a worker's answer to a job.
type Result struct {
	// Setback says why the job is not done yet. It is still in the queue.
	Setback string `json:"setback,omitempty"`
	// Failure says why the job was given up.
	Failure string `json:"failure,omitempty"`

	// Parts holds the candidates, the one PDF, or the final files in the order
	// in which the shape names them.
	Parts [][]byte `json:"-"`
	// Summary and Rejected come from finishing.
	Summary  string `json:"summary,omitempty"`
	Rejected bool   `json:"rejected,omitempty"`
}

// Encode returns the result as a frame.
func (r Result) Encode() ([]byte, error) { return frame.Encode(r, r.Parts) }

// DecodeResult reverses [Result.Encode].
func DecodeResult(data []byte) (Result, error) {
	result, parts, err := frame.Decode[Result](data)
	result.Parts = parts
	return result, err
}
