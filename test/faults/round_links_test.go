package faults

import (
	"slices"

	"github.com/tirada/tirada/internal/testutil/rig"
)

var (
	s3LinkFaults   = linkFaults("the link to S3", func(r *round) *rig.Proxy { return r.s3Proxy })
	natsLinkFaults = slices.Concat(
		linkFaults("the active collector's link to NATS", func(r *round) *rig.Proxy { return r.links[r.activeCollector()] }),
		linkFaults("a worker's link to NATS", func(r *round) *rig.Proxy { return r.links[r.pick(r.workers)] }),
	)
)

// linkFaults returns the ways in which the link that choose picks can fail.
func linkFaults(name string, choose func(*round) *rig.Proxy) []fault {
	return []fault{
		{name + " stalls", func(r *round) {
			link := choose(r)
			link.SetStalled(true)
			r.outlastFailover()
			link.SetStalled(false)
		}},
		{name + " is slow", func(r *round) {
			link := choose(r)
			// At any of these rates, a bingo PDF takes longer than a lease.
			link.SetRate(20_000 + r.random.IntN(200_000))
			r.outlastFailover()
			link.SetRate(0)
		}},
		{name + " goes half open", func(r *round) { choose(r).HalfOpen() }},
	}
}
